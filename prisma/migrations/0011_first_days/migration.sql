-- A spreadsheet may list a game under the day that it had before its date was corrected.
-- Prisma's schema cannot declare an index on an expression.
CREATE INDEX "Game_first_day_idx" ON "Game"("leagueId", left(setup->>'playedAt', 10));
