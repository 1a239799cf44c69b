import { serve } from "./functions.ts";

const STACK = "rollbook-prod";
const ACCOUNT_ID = "123456789012";

const json = (body, status = 200, headers = {}) => ({
  status,
  headers,
  body: JSON.stringify(body),
});
const refusal = (type, status, message = type) =>
  json({ __type: type, message }, status, { "x-amzn-errortype": type });

function xml(value) {
  if (Array.isArray(value)) return value.map((member) => xml({ member })).join("");
  if (typeof value !== "object") return value;
  return Object.entries(value)
    .map(([name, inner]) => `<${name}>${xml(inner)}</${name}>`)
    .join("");
}

/**
 * A loopback stand-in for one AWS account: as much of SSM, Lambda, S3, STS and CloudFormation as a
 * deployment calls. It enforces AWS's rules on parameter sizes, concurrency and function states.
 */
export class Account {
  /** What was changed or invoked, in order. */
  steps = [];
  parameters = {};
  /** By name: `{ State, reserved }`. */
  functions = {};
  template;
  concurrency = 1000;
  reservedByOthers = 0;
  migrationError;
  #objects = new Map();
  #changeSet;
  #lastChange;

  /** Gives its address. */
  start() {
    return serve((request, body) => {
      const [, service] = /\/([\w-]+)\/aws4_request/.exec(request.headers.authorization);
      const path = decodeURIComponent(request.url.split("?")[0]);
      if (service === "ssm") return this.#ssm(request.headers["x-amz-target"], JSON.parse(body));
      if (service === "lambda") return this.#lambda(path);
      if (service === "s3") return this.#s3(request.method, path, body);
      return this.#query(Object.fromEntries(new URLSearchParams(String(body))));
    });
  }

  get #unreserved() {
    const held = Object.values(this.functions).reduce((sum, { reserved = 0 }) => sum + reserved, 0);
    return this.concurrency - this.reservedByOthers - held;
  }

  #ssm(target, { Names, Name, Value, Type, Tier = "Standard", Overwrite }) {
    if (target === "AmazonSSM.GetParameters") {
      const found = Names.filter((name) => name in this.parameters);
      return json({ Parameters: found.map((Name) => ({ Name, Value: this.parameters[Name] })) });
    }
    if (target === "AmazonSSM.DeleteParameter") {
      if (!(Name in this.parameters)) return refusal("ParameterNotFound", 400);
      delete this.parameters[Name];
      this.steps.push("delete parameter");
      return json({});
    }
    if (Name in this.parameters && !Overwrite) return refusal("ParameterAlreadyExists", 400);
    if (Value.length > (Tier === "Standard" ? 4096 : 8192)) {
      return refusal("ValidationException", 400, "The value is too long.");
    }
    this.parameters[Name] = Value;
    this.steps.push(`store ${Type}`);
    return json({});
  }

  #lambda(path) {
    if (path.includes("account-settings")) {
      return json({
        AccountLimit: {
          ConcurrentExecutions: this.concurrency,
          UnreservedConcurrentExecutions: this.#unreserved,
        },
      });
    }
    const [, name, action] = /functions\/([^/]+)\/?(\w*)/.exec(path);
    const target = this.functions[name];
    if (!target) return refusal("ResourceNotFoundException", 404);
    if (action === "concurrency") return json({ ReservedConcurrentExecutions: target.reserved });

    const { State } = target;
    if (action === "") {
      // A pending function becomes active once it has been seen to be pending.
      if (State === "Pending") target.State = "Active";
      return json({ Configuration: { State, LastUpdateStatus: "Successful" } });
    }
    if (State === "Inactive" && action === "invocations") {
      target.State = "Pending";
      return refusal("ResourceNotReadyException", 502);
    }
    if (State !== "Active") return refusal("ResourceConflictException", 409, `It is ${State}.`);
    this.steps.push(`${action === "code" ? "update" : "invoke"} ${name.split("-").at(-1)}`);
    return action === "invocations" && this.migrationError
      ? json({ errorMessage: this.migrationError }, 200, { "x-amz-function-error": "Unhandled" })
      : json({ applied: [] });
  }

  #s3(method, path, body) {
    if (method === "PUT") this.#objects.set(path, body);
    return { body: method === "GET" ? "<ListBucketResult></ListBucketResult>" : "" };
  }

  /** STS and CloudFormation take a form, and answer in XML. */
  #query({ Action, ...input }) {
    try {
      const result = this.#resultOf(Action, input);
      return { body: xml({ [`${Action}Response`]: { [`${Action}Result`]: result } }) };
    } catch ({ message }) {
      const error = { Code: "ValidationError", Message: message };
      return { status: 400, body: xml({ ErrorResponse: { Error: error } }) };
    }
  }

  #resultOf(action, { ChangeSetType, TemplateBody, TemplateURL }) {
    switch (action) {
      case "GetCallerIdentity":
        return { Account: ACCOUNT_ID, Arn: `arn:aws:iam::${ACCOUNT_ID}:user/ann` };
      case "DescribeStacks": {
        if (!this.template) throw new Error(`Stack with id ${STACK} does not exist`);
        const Outputs = [{ OutputKey: "HttpApiUrl", OutputValue: "https://api.example.test" }];
        return { Stacks: [{ StackName: STACK, StackStatus: "UPDATE_COMPLETE", Outputs }] };
      }
      case "DescribeStackResource":
        return { StackResourceDetail: { PhysicalResourceId: "deployments" } };
      case "CreateChangeSet": {
        const text = TemplateBody ?? this.#objects.get(new URL(TemplateURL).pathname);
        this.#changeSet = { type: ChangeSetType, template: JSON.parse(text) };
        return { StackId: STACK };
      }
      case "DescribeChangeSet":
        return { StackId: STACK, Status: "CREATE_COMPLETE" };
      case "ExecuteChangeSet":
        this.#apply(this.#changeSet);
        return {};
      case "DescribeStackEvents":
        return {
          StackEvents: ["COMPLETE", "IN_PROGRESS"].map((status) => ({
            EventId: status,
            StackName: STACK,
            LogicalResourceId: STACK,
            ResourceType: "AWS::CloudFormation::Stack",
            ResourceStatus: `${this.#lastChange}_${status}`,
          })),
        };
      case "DeleteChangeSet":
      case "ValidateTemplate":
      case "ListStackResources":
        return {};
      default:
        throw new Error(`The stand-in does not know ${action}.`);
    }
  }

  #apply({ type, template }) {
    for (const { Type, Properties } of Object.values(template.Resources)) {
      if (Type !== "AWS::Lambda::Function") continue;
      const { FunctionName, Code, ReservedConcurrentExecutions: cap } = Properties;
      if (!this.#objects.has(`/deployments/${Code.S3Key}`)) throw new Error("The zip is missing.");
      const { State = "Pending" } = this.functions[FunctionName] ?? {};
      this.functions[FunctionName] = { State, reserved: cap && Number(cap) };
    }
    const reserves = Object.values(this.functions).some(({ reserved }) => reserved);
    if (reserves && this.#unreserved < 100) throw new Error("Too little concurrency is left.");
    this.template = template;
    this.#lastChange = type;
    this.steps.push(`${type.toLowerCase()} stack`);
  }
}
