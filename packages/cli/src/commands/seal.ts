import { isUtf8 } from 'node:buffer';
import {
  constants,
  createPublicKey,
  publicEncrypt,
  type KeyObject,
} from 'node:crypto';
import { checkName, decodeText } from '@berth/manifests';
import { readFile, type InputFile } from '../input/readFiles';
import { EXIT, type Terminal } from '../Terminal';

/** What OAEP with SHA-512 takes of each block. */
const PADDING_BYTES = 130;
/** A Paas holds no more. */
const MAX_SEALED = 262_144;

export async function seal(
  {
    paths: [path = '-'],
    paas,
    key,
  }: { paths: string[]; paas: string; key: string },
  terminal: Terminal,
): Promise<number> {
  const [badName] = checkName('--paas', paas);
  if (badName) throw new Error(`--paas: ${badName.message}`);
  const publicKey = keyIn(await readFile(key, terminal));
  const { name, bytes } = await readFile(path, terminal);
  if (bytes.length === 0)
    throw new Error(`${name}: is empty, so there is nothing to seal`);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new Error(`${name}: is not UTF-8 text; save it as UTF-8`);
  const block = Math.ceil(publicKey.asymmetricKeyDetails!.modulusLength! / 8);
  const size = block - PADDING_BYTES;
  const count = Math.ceil(bytes.length / size);
  if (Math.ceil((count * block) / 3) * 4 > MAX_SEALED)
    throw new Error(
      `${name}: is too large; sealed, it would pass the ${MAX_SEALED} characters that a Paas holds`,
    );
  const options = {
    key: publicKey,
    padding: constants.RSA_PKCS1_OAEP_PADDING,
    oaepHash: 'sha512',
    oaepLabel: Buffer.from(paas),
  };
  const blocks = Array.from({ length: count }, (_, at) =>
    publicEncrypt(options, bytes.subarray(at * size, (at + 1) * size)),
  );
  terminal.print(`${Buffer.concat(blocks).toString('base64')}\n`);
  return EXIT.done;
}

function keyIn({ name, bytes }: InputFile): KeyObject {
  // Some tools write "RSA PUBLIC KEY" above a key that is in SPKI, so the heading is not trusted.
  const [, body = ''] =
    /PUBLIC KEY-----([^-]*)-----END/.exec(decodeText(bytes, name)) ?? [];
  const [key] = (['spki', 'pkcs1'] as const).flatMap(type => {
    try {
      return createPublicKey({
        key: Buffer.from(body, 'base64'),
        format: 'der',
        type,
      });
    } catch {
      return [];
    }
  });
  if (
    key?.asymmetricKeyType === 'rsa' &&
    key.asymmetricKeyDetails!.modulusLength! >= 2048
  )
    return key;
  throw new Error(
    `${name}: is not an RSA public key of 2048 bits or more in PEM; ask an administrator for the cluster's`,
  );
}
