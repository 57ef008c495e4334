import { existsSync, readFileSync } from "node:fs";

const [LOG_HEADER, FRAME_HEADER] = [32, 24];

/**
 * A database file as one image. A program that ends without closing it leaves its last commits in the write-ahead log,
 * which our engine cannot open. The format is at sqlite.org/fileformat.html#the_write_ahead_log.
 */
export function readDatabaseFile(file: string): Buffer {
  let image = readFileSync(file);
  const log = existsSync(`${file}-wal`) ? readFileSync(`${file}-wal`) : Buffer.alloc(0);
  const pageSize = log.length > LOG_HEADER ? log.readUInt32BE(8) : 0;
  const pending: number[] = [];
  for (let frame = LOG_HEADER; frame + FRAME_HEADER + pageSize <= log.length; frame += FRAME_HEADER + pageSize) {
    // A frame with other salts is left over from before a checkpoint.
    if (log.compare(log, 16, 24, frame + 8, frame + 16) !== 0) break;
    pending.push(frame);
    const size = log.readUInt32BE(frame + 4) * pageSize;
    if (size === 0) continue;
    if (size !== image.length) image = Buffer.concat([image], size);
    for (const start of pending.splice(0)) {
      const target = (log.readUInt32BE(start) - 1) * pageSize;
      if (target < size) log.copy(image, target, start + FRAME_HEADER, start + FRAME_HEADER + pageSize);
    }
  }
  // These two bytes say that there is such a log.
  return image.length === 0 ? image : image.fill(1, 18, 20);
}
