-- Every move writes its game's row again. With room left on its page, PostgreSQL does that in place,
-- and touches no index. A row for up to 12 players is also stored as it is, and not compressed each time.
ALTER TABLE "Game" SET (fillfactor = 70, toast_tuple_target = 3000);
