-- CreateEnum
CREATE TYPE "GameKind" AS ENUM ('BUNCO', 'FARKLE');

-- CreateEnum
CREATE TYPE "GameStatus" AS ENUM ('IN_PROGRESS', 'FINISHED', 'ABANDONED');

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('VIEWER', 'SCOREKEEPER', 'ORGANIZER');

-- CreateEnum
CREATE TYPE "BuncoResult" AS ENUM ('W', 'L');

-- CreateEnum
CREATE TYPE "FarkleTurnOutcome" AS ENUM ('BANKED', 'FARKLED');

-- CreateTable
CREATE TABLE "League" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "isPublic" BOOLEAN NOT NULL DEFAULT false,
    "buncoRules" JSONB,
    "farkleRules" JSONB,
    "prizePlan" JSONB,
    "revision" UUID NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "isImporting" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "League_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImportPage" (
    "leagueId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "endsWith" TEXT,
    "gameId" UUID,
    "moves" JSON,

    CONSTRAINT "ImportPage_pkey" PRIMARY KEY ("leagueId","number")
);

-- CreateTable
CREATE TABLE "AccessKey" (
    "id" UUID NOT NULL,
    "leagueId" UUID NOT NULL,
    "role" "Role" NOT NULL,
    "label" TEXT,
    "secretHash" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revokedAt" TIMESTAMP(3),

    CONSTRAINT "AccessKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Player" (
    "id" UUID NOT NULL,
    "leagueId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "isGuest" BOOLEAN NOT NULL DEFAULT false,
    "isArchived" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Player_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Season" (
    "id" UUID NOT NULL,
    "leagueId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "startsOn" DATE NOT NULL,
    "endsOn" DATE NOT NULL,
    "startsAt" TIMESTAMP(3) NOT NULL,
    "endsAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Season_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Game" (
    "id" UUID NOT NULL,
    "leagueId" UUID NOT NULL,
    "kind" "GameKind" NOT NULL,
    "setup" JSON NOT NULL,
    "idempotencyKey" TEXT,
    "requestHash" TEXT,
    "status" "GameStatus" NOT NULL,
    "playedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "version" INTEGER NOT NULL,
    "snapshot" JSON NOT NULL,
    "prizePlan" JSONB,
    "watchedUntil" TIMESTAMP(3),

    CONSTRAINT "Game_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Participant" (
    "gameId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "playerId" UUID NOT NULL,

    CONSTRAINT "Participant_pkey" PRIMARY KEY ("gameId","number")
);

-- CreateTable
CREATE TABLE "Move" (
    "gameId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "move" JSON NOT NULL,
    "verdict" JSON NOT NULL,
    "undid" INTEGER,
    "madeAt" TIMESTAMP(3) NOT NULL,
    "idempotencyKey" TEXT,
    "keyId" UUID,

    CONSTRAINT "Move_pkey" PRIMARY KEY ("gameId","number")
);

-- CreateTable
CREATE TABLE "BuncoRound" (
    "gameId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "target" INTEGER NOT NULL,
    "closedBy" INTEGER NOT NULL,

    CONSTRAINT "BuncoRound_pkey" PRIMARY KEY ("gameId","number")
);

-- CreateTable
CREATE TABLE "BuncoMark" (
    "gameId" UUID NOT NULL,
    "round" INTEGER NOT NULL,
    "player" INTEGER NOT NULL,
    "table" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "result" "BuncoResult" NOT NULL,
    "buncos" INTEGER NOT NULL,
    "minis" INTEGER NOT NULL,
    "points" INTEGER,

    CONSTRAINT "BuncoMark_pkey" PRIMARY KEY ("gameId","round","player")
);

-- CreateTable
CREATE TABLE "FarkleTurn" (
    "gameId" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "player" INTEGER NOT NULL,
    "outcome" "FarkleTurnOutcome" NOT NULL,
    "points" INTEGER NOT NULL,
    "penalty" INTEGER NOT NULL,
    "closedBy" INTEGER NOT NULL,

    CONSTRAINT "FarkleTurn_pkey" PRIMARY KEY ("gameId","number")
);

-- CreateTable
CREATE TABLE "FarkleRoll" (
    "gameId" UUID NOT NULL,
    "turn" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "dice" INTEGER[],
    "kept" INTEGER[],
    "points" INTEGER NOT NULL,

    CONSTRAINT "FarkleRoll_pkey" PRIMARY KEY ("gameId","turn","number")
);

-- CreateTable
CREATE TABLE "Result" (
    "gameId" UUID NOT NULL,
    "playerId" UUID NOT NULL,
    "leagueId" UUID NOT NULL,
    "kind" "GameKind" NOT NULL,
    "playedAt" TIMESTAMP(3) NOT NULL,
    "rank" INTEGER NOT NULL,
    "won" BOOLEAN NOT NULL,
    "roundsWon" INTEGER,
    "roundsLost" INTEGER,
    "buncos" INTEGER,
    "minis" INTEGER,
    "fuzzyDice" INTEGER,
    "points" INTEGER,
    "turns" INTEGER,
    "turnPoints" INTEGER,
    "bestTurn" INTEGER,
    "farkles" INTEGER,
    "claims" INTEGER,
    "rightClaims" INTEGER,
    "rolls" INTEGER,
    "hits" INTEGER,
    "hitsDue" INTEGER,

    CONSTRAINT "Result_pkey" PRIMARY KEY ("gameId","playerId")
);

-- CreateTable
CREATE TABLE "Total" (
    "periodId" UUID NOT NULL,
    "kind" "GameKind" NOT NULL,
    "playerId" UUID NOT NULL,
    "gamesPlayed" INTEGER NOT NULL,
    "gamesWon" INTEGER NOT NULL,
    "roundsWon" INTEGER,
    "roundsLost" INTEGER,
    "buncos" INTEGER,
    "minis" INTEGER,
    "fuzzyDice" INTEGER,
    "points" DOUBLE PRECISION,
    "turns" INTEGER,
    "turnPoints" DOUBLE PRECISION,
    "bestTurn" INTEGER,
    "farkles" INTEGER,
    "claims" INTEGER,
    "rightClaims" INTEGER,
    "rolls" INTEGER,
    "hits" INTEGER,
    "hitsDue" DOUBLE PRECISION,

    CONSTRAINT "Total_pkey" PRIMARY KEY ("periodId","kind","playerId")
);

-- CreateTable
CREATE TABLE "LiveConnection" (
    "id" TEXT NOT NULL,
    "keyHash" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LiveConnection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LiveSubscription" (
    "connectionId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "gameId" UUID NOT NULL,
    "request" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,

    CONSTRAINT "LiveSubscription_pkey" PRIMARY KEY ("connectionId","id")
);

-- CreateIndex
CREATE UNIQUE INDEX "AccessKey_secretHash_key" ON "AccessKey"("secretHash");

-- CreateIndex
CREATE INDEX "AccessKey_leagueId_id_idx" ON "AccessKey"("leagueId", "id");

-- CreateIndex
CREATE INDEX "Player_leagueId_id_idx" ON "Player"("leagueId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Player_leagueId_nameKey_key" ON "Player"("leagueId", "nameKey");

-- CreateIndex
CREATE INDEX "Season_leagueId_startsOn_idx" ON "Season"("leagueId", "startsOn");

-- CreateIndex
CREATE INDEX "Game_leagueId_kind_status_playedAt_id_idx" ON "Game"("leagueId", "kind", "status", "playedAt", "id");

-- CreateIndex
CREATE INDEX "Game_leagueId_id_idx" ON "Game"("leagueId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Game_leagueId_idempotencyKey_key" ON "Game"("leagueId", "idempotencyKey");

-- CreateIndex
CREATE UNIQUE INDEX "Participant_playerId_gameId_key" ON "Participant"("playerId", "gameId");

-- CreateIndex
CREATE INDEX "Move_gameId_undid_idx" ON "Move"("gameId", "undid") WHERE (undid IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "Move_gameId_idempotencyKey_key" ON "Move"("gameId", "idempotencyKey");

-- CreateIndex
CREATE INDEX "Result_playerId_playedAt_gameId_idx" ON "Result"("playerId", "playedAt", "gameId");

-- CreateIndex
CREATE INDEX "Result_leagueId_kind_points_playedAt_idx" ON "Result"("leagueId", "kind", "points" DESC, "playedAt") WHERE (points IS NOT NULL);

-- CreateIndex
CREATE INDEX "Result_leagueId_kind_buncos_playedAt_idx" ON "Result"("leagueId", "kind", "buncos" DESC, "playedAt") WHERE (buncos IS NOT NULL);

-- CreateIndex
CREATE INDEX "Result_leagueId_kind_roundsWon_playedAt_idx" ON "Result"("leagueId", "kind", "roundsWon" DESC, "playedAt") WHERE ("roundsWon" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Result_leagueId_kind_bestTurn_playedAt_idx" ON "Result"("leagueId", "kind", "bestTurn" DESC, "playedAt") WHERE ("bestTurn" IS NOT NULL);

-- CreateIndex
CREATE INDEX "Total_playerId_idx" ON "Total"("playerId");

-- CreateIndex
CREATE INDEX "LiveConnection_expiresAt_idx" ON "LiveConnection"("expiresAt");

-- CreateIndex
CREATE INDEX "LiveSubscription_gameId_idx" ON "LiveSubscription"("gameId");

-- AddForeignKey
ALTER TABLE "ImportPage" ADD CONSTRAINT "ImportPage_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "League"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccessKey" ADD CONSTRAINT "AccessKey_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "League"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Player" ADD CONSTRAINT "Player_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "League"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Season" ADD CONSTRAINT "Season_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "League"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Game" ADD CONSTRAINT "Game_leagueId_fkey" FOREIGN KEY ("leagueId") REFERENCES "League"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participant" ADD CONSTRAINT "Participant_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "Game"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Participant" ADD CONSTRAINT "Participant_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Move" ADD CONSTRAINT "Move_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "Game"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuncoRound" ADD CONSTRAINT "BuncoRound_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "Game"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BuncoMark" ADD CONSTRAINT "BuncoMark_gameId_round_fkey" FOREIGN KEY ("gameId", "round") REFERENCES "BuncoRound"("gameId", "number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FarkleTurn" ADD CONSTRAINT "FarkleTurn_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "Game"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FarkleRoll" ADD CONSTRAINT "FarkleRoll_gameId_turn_fkey" FOREIGN KEY ("gameId", "turn") REFERENCES "FarkleTurn"("gameId", "number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Result" ADD CONSTRAINT "Result_gameId_fkey" FOREIGN KEY ("gameId") REFERENCES "Game"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Result" ADD CONSTRAINT "Result_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Total" ADD CONSTRAINT "Total_playerId_fkey" FOREIGN KEY ("playerId") REFERENCES "Player"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LiveSubscription" ADD CONSTRAINT "LiveSubscription_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "LiveConnection"("id") ON DELETE CASCADE ON UPDATE CASCADE;
