// Stand-ins for what a Supabase database has before the first migration: the names and types, with no behaviour.

export const SUPABASE_SEARCH_PATH = "public, extensions";
export const SUPABASE_SCHEMAS = [
  "auth",
  "storage",
  "realtime",
  "extensions",
  "graphql",
  "graphql_public",
  "vault",
  "supabase_functions",
];
/** A database has these from the start, and our engine does not. */
export const SUPABASE_LACKING = ["pg_graphql", "supabase_vault", "pgjwt", "pgsodium", "pg_net"];

const USES_HOST = /\bauth"?\."?(users|uid|jwt|role)\b|\bstorage"?\."?(objects|buckets)\b|\bsupabase_realtime\b/i;
const MAKES_ITS_OWN =
  /\bcreate\s+(schema\s+(if\s+not\s+exists\s+)?"?(auth|storage)\b|publication\s+"?supabase_realtime\b)/i;

/** Also Drizzle's and Prisma's migrations may be meant for Supabase. */
export function expectsSupabase(sql: string): boolean {
  return USES_HOST.test(sql) && !MAKES_ITS_OWN.test(sql);
}

const TIMES = "created_at timestamptz DEFAULT now(), updated_at timestamptz DEFAULT now()";
const claim = (name: string, type: string, key: string): string =>
  `CREATE FUNCTION auth.${name}() RETURNS ${type} LANGUAGE sql STABLE AS $$ SELECT (auth.jwt() ->> '${key}')::${type} $$;`;

export const SUPABASE_SQL = `
${SUPABASE_SCHEMAS.map((name) => `CREATE SCHEMA ${name};`).join("\n")}
CREATE EXTENSION "uuid-ossp" SCHEMA extensions;
CREATE EXTENSION pgcrypto SCHEMA extensions;
CREATE PUBLICATION supabase_realtime;
DO $$ DECLARE name text; BEGIN
  FOREACH name IN ARRAY '{anon,authenticated,service_role,authenticator,supabase_admin,supabase_auth_admin}'::text[] LOOP
    IF to_regrole(name) IS NULL THEN EXECUTE 'CREATE ROLE ' || name; END IF;
  END LOOP;
END $$;

CREATE TABLE auth.users (
  id uuid PRIMARY KEY, instance_id uuid, aud varchar(255), role varchar(255), email varchar(255), phone text UNIQUE,
  encrypted_password varchar(255), raw_app_meta_data jsonb, raw_user_meta_data jsonb,
  confirmation_token varchar(255), recovery_token varchar(255), email_change varchar(255), email_change_token_new varchar(255),
  email_confirmed_at timestamptz, phone_confirmed_at timestamptz, confirmed_at timestamptz, invited_at timestamptz,
  confirmation_sent_at timestamptz, recovery_sent_at timestamptz, last_sign_in_at timestamptz,
  banned_until timestamptz, deleted_at timestamptz,
  is_super_admin boolean, is_sso_user boolean NOT NULL DEFAULT false, is_anonymous boolean NOT NULL DEFAULT false, ${TIMES});
CREATE TABLE auth.identities (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(), user_id uuid REFERENCES auth.users, provider text, provider_id text,
  identity_data jsonb, email text, last_sign_in_at timestamptz, ${TIMES});
CREATE TABLE auth.sessions (id uuid PRIMARY KEY, user_id uuid REFERENCES auth.users, not_after timestamptz, ${TIMES});
CREATE FUNCTION auth.jwt() RETURNS jsonb LANGUAGE sql STABLE
  AS $$ SELECT nullif(current_setting('request.jwt.claims', true), '')::jsonb $$;
${claim("uid", "uuid", "sub")}
${claim("role", "text", "role")}
${claim("email", "text", "email")}

CREATE TABLE storage.buckets (
  id text PRIMARY KEY, name text NOT NULL UNIQUE, owner uuid, owner_id text, public boolean DEFAULT false,
  avif_autodetection boolean DEFAULT false, file_size_limit bigint, allowed_mime_types text[], ${TIMES});
CREATE TABLE storage.objects (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(), bucket_id text REFERENCES storage.buckets, name text, owner uuid, owner_id text,
  metadata jsonb, user_metadata jsonb, path_tokens text[], version text, last_accessed_at timestamptz, ${TIMES});
CREATE FUNCTION storage.foldername(name text) RETURNS text[] LANGUAGE sql AS $$ SELECT trim_array(string_to_array(name, '/'), 1) $$;
CREATE FUNCTION storage.filename(name text) RETURNS text LANGUAGE sql AS $$ SELECT split_part(name, '/', -1) $$;
CREATE FUNCTION storage.extension(name text) RETURNS text LANGUAGE sql AS $$ SELECT split_part(name, '.', -1) $$;

CREATE TABLE realtime.messages (id uuid, topic text, extension text, event text, payload jsonb, private boolean);
CREATE FUNCTION realtime.topic() RETURNS text LANGUAGE sql AS $$ SELECT current_setting('realtime.topic', true) $$;
CREATE FUNCTION supabase_functions.http_request() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NEW; END $$;
`;
