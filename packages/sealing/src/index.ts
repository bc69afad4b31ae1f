import {
  constants,
  createHash,
  createPrivateKey,
  createPublicKey,
  privateDecrypt,
  publicEncrypt,
  subtle,
  type KeyObject,
} from 'node:crypto';

/** What OAEP with SHA-512 takes of each block. */
const PADDING_BYTES = 130;

/** The length of each block that the key seals, in bytes. */
export function blockSizeOf(key: KeyObject): number {
  return Math.ceil(key.asymmetricKeyDetails!.modulusLength! / 8);
}

/** How many characters `seal` makes of so many bytes. */
export function sealedLength(key: KeyObject, bytes: number): number {
  const block = blockSizeOf(key);
  const blocks = Math.ceil(bytes / (block - PADDING_BYTES));
  return Math.ceil((blocks * block) / 3) * 4;
}

/** Either half of a pair will do as the key. */
export function seal(key: KeyObject, paas: string, bytes: Uint8Array): string {
  const blocks = piecesOf(bytes, blockSizeOf(key) - PADDING_BYTES).map(piece =>
    publicEncrypt(oaep(key, paas), piece),
  );
  return Buffer.concat(blocks).toString('base64');
}

/** `undefined` unless it was sealed for this Paas with one of the private keys. Blank text opens with no key. */
export function unseal(
  keys: KeyObject[],
  paas: string,
  ciphertext: string,
): { bytes: Buffer; key?: KeyObject } | undefined {
  const sealed = bytesOf(ciphertext);
  if (sealed.length === 0)
    return ciphertext.trim() ? undefined : { bytes: sealed };
  for (const key of keys) {
    const size = blockSizeOf(key);
    if (sealed.length % size !== 0) continue;
    try {
      const pieces = piecesOf(sealed, size).map(block =>
        privateDecrypt(oaep(key, paas), block),
      );
      return { bytes: Buffer.concat(pieces), key };
    } catch {
      // The ciphertext does not name its key, so the next one is tried.
    }
  }
  return undefined;
}

/** As `unseal`, on Node's own threads. It takes one block at a time, which leaves the other threads free. */
export async function unsealInBackground(
  keys: KeyObject[],
  paas: string,
  ciphertext: string,
): Promise<ReturnType<typeof unseal>> {
  const sealed = bytesOf(ciphertext);
  if (sealed.length === 0) return unseal(keys, paas, ciphertext);
  const scheme = {
    name: 'RSA-OAEP',
    hash: 'SHA-512',
    label: Buffer.from(paas),
  };
  for (const key of keys) {
    const size = blockSizeOf(key);
    if (sealed.length % size !== 0) continue;
    const opener = key.toCryptoKey(scheme, false, ['decrypt']);
    try {
      const pieces: Buffer[] = [];
      for (const block of piecesOf(sealed, size))
        pieces.push(Buffer.from(await subtle.decrypt(scheme, opener, block)));
      return { bytes: Buffer.concat(pieces), key };
    } catch {
      // The next key is tried.
    }
  }
  return undefined;
}

/** The same for both halves of a pair: the start of the SHA-256 of the public key in DER. */
export function fingerprintOf(key: KeyObject): string {
  const open = key.type === 'private' ? createPublicKey(key) : key;
  return createHash('sha256')
    .update(open.export({ type: 'spki', format: 'der' }))
    .digest('hex')
    .slice(0, 16);
}

/** `undefined` unless it is an RSA private key in PEM. The library's own error might quote it. */
export function readPrivateKey(pem: string): KeyObject | undefined {
  try {
    const key = createPrivateKey(pem.trim());
    return key.asymmetricKeyType === 'rsa' ? key : undefined;
  } catch {
    return undefined;
  }
}

function bytesOf(ciphertext: string): Buffer {
  return Buffer.from(ciphertext.replace(/[^A-Za-z0-9+/=]/g, ''), 'base64');
}

function piecesOf(bytes: Uint8Array, size: number): Uint8Array[] {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
}

function oaep(key: KeyObject, paas: string) {
  return {
    key,
    padding: constants.RSA_PKCS1_OAEP_PADDING,
    oaepHash: 'sha512',
    oaepLabel: Buffer.from(paas),
  };
}
