import { dbmate } from "./dbmate.js";
import { diesel } from "./diesel.js";
import { drizzle } from "./drizzle.js";
import { flyway } from "./flyway.js";
import { golangMigrate } from "./golang-migrate.js";
import { goose } from "./goose.js";
import { plain } from "./plain.js";
import { prisma } from "./prisma.js";
import type { Runner } from "./runner.js";
import { sqlMigrate } from "./sql-migrate.js";
import { sqlx } from "./sqlx.js";
import { supabase } from "./supabase.js";

/** The first that knows a folder reads it. */
export const RUNNERS: Runner[] = [
  drizzle,
  prisma,
  goose,
  dbmate,
  sqlMigrate,
  supabase,
  flyway,
  diesel,
  sqlx,
  golangMigrate,
  plain,
];
