import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto';

export const newKeys = () =>
  generateKeyPairSync('rsa', { modulusLength: 2048 });
export const KEYS = newKeys();

/** The Secret that the sample PaasConfig names. */
export const keySecret = (pairs, type = 'pkcs8') => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'paas-keys', namespace: 'berth-system' },
  data: Object.fromEntries(
    Object.entries(pairs).map(([name, { privateKey }]) => [
      name,
      btoa(privateKey.export({ type, format: 'pem' })),
    ]),
  ),
});

export function seal(paas, text, { publicKey: key } = KEYS) {
  const bytes = Buffer.from(text);
  const size = 256 - 130;
  const options = {
    key,
    padding: constants.RSA_PKCS1_OAEP_PADDING,
    oaepHash: 'sha512',
    oaepLabel: Buffer.from(paas),
  };
  const chunks = Array.from(
    { length: Math.ceil(bytes.length / size) },
    (_, at) =>
      publicEncrypt(options, bytes.subarray(at * size, (at + 1) * size)),
  );
  return Buffer.concat(chunks).toString('base64');
}
