import { table } from "./harness.js";

export const PACKETS = table(
  "packets",
  [
    ["id", "UUID", "PK, default gen_random_uuid()"],
    ["plant_id", "integer", "NOT NULL", "plants.id ON DELETE CASCADE"],
    ["label", "varchar(40)", "unique, default none-yet"],
    ["seeds", "integer", "CHECK (seeds > 0)"],
    ["light", "enum(sun|half shade)", "default sun"],
    ["packed_at", "timestamp", "default CURRENT_TIMESTAMP"],
  ],
  { indexes: [{ name: null, columns: ["plant_id", "light"], unique: false }] },
);
export const PRISMA_FILES = {
  "prisma/schema.prisma": `datasource db {\n  provider = "postgresql" // not "mysql"\n}
model Plant {\n  id Int @id @default(autoincrement())\n  tags String[] @default(["new"])\n  packets Packet[]\n  @@map("plants")\n}`,
  "prisma/models/packet.prisma": `enum Light {\n  sun\n  HALF @map("half shade")\n}
/// A gardener's packet
model Packet {
  id       String   @id @default(uuid()) @db.Uuid
  plantId  Int      @map("plant_id")
  plant    Plant    @relation("Packs", fields: [plantId], references: [id], onDelete: Cascade)
  label    String?  @unique @default("none-yet") @db.VarChar(40)
  seeds    Int
  light    Light    @default(sun)
  packedAt DateTime @default(now()) @map(name: "packed_at")

  @@index([plantId, light(sort: Desc)], map: "by_plant")
  @@map("packets")
}`,
};
