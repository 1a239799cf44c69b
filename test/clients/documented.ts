import { expect } from "@jest/globals";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

/** Calls operations by name, as the OpenAPI document says, and holds both sides of each call to it. */
export class DocumentedApi {
  uncalled = new Set();
  #operations = new Map();
  #components;
  #ajv = addFormats(new Ajv2020({ strict: false }));

  constructor({ paths, components }) {
    // The document lets answers gain fields. Here, a field that it does not list is a fault.
    const closed = JSON.parse(JSON.stringify(components), (_, node) =>
      node?.type === "object" && node.properties ? { ...node, additionalProperties: false } : node,
    );
    this.#components = components;
    this.#ajv.addSchema({ components: closed }, "api");
    for (const [path, methods] of Object.entries(paths)) {
      for (const [method, operation] of Object.entries(methods)) {
        this.#operations.set(operation.operationId, { ...operation, path, method });
        this.uncalled.add(operation.operationId);
      }
    }
  }

  /** The body defaults to the document's example. Input that is no parameter goes into it. */
  async call(client, name, { csv, ...input } = {}, expectedStatus = /^2/) {
    const { path, method, parameters, requestBody, responses } = this.#operations.get(name);
    const query = new URLSearchParams();
    const json = requestBody?.content["application/json"];
    const body = { ...json?.examples?.simple.value };
    for (const [field, value] of Object.entries(input)) {
      const parameter = parameters.find(({ name }) => name === field);
      if (parameter) this.#check(name, parameter.schema, value);
      else body[field] = value;
      if (parameter?.in === "query") query.set(field, value);
    }
    if (json) this.#check(name, json.schema, body);

    const url = `${path.replace("{id}", input.id)}?${query}`;
    const headers = { "idempotency-key": crypto.randomUUID() };
    const response = await client.fetch(method.toUpperCase(), url, csv ?? (json && body), headers);
    const text = await response.text();
    expect(`${response.status} ${name} ${text}`).toMatch(expectedStatus);

    const { content } = response.ok
      ? responses[response.status]
      : this.#components.responses.Problem;
    const [mediaType] = response.headers.get("content-type").split(";");
    const answer = mediaType.endsWith("json") ? JSON.parse(text) : text;
    this.#check(name, content[mediaType].schema, answer);
    if (response.ok) this.uncalled.delete(name);
    return answer;
  }

  #check(name, schema, value) {
    const validate = this.#ajv.compile(
      JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"api#/')),
    );
    validate(value);
    expect({ name, errors: validate.errors }).toEqual({ name, errors: null });
  }
}
