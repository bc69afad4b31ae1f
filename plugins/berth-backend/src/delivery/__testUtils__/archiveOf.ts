import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

/** A gzipped tar with the files in one folder, as a forge gives it. */
export function archiveOf(files) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const bytes = Buffer.from(content);
    const header = new Header({
      path: `tree/${path}`,
      size: bytes.length,
      type: 'File',
      mode: 0o644,
    });
    header.encode();
    return [header.block, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}
