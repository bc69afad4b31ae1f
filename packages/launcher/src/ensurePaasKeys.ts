import { generateKeyPair } from 'node:crypto';
import { promisify } from 'node:util';
import type { KubeClient } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { Home } from './Home';

const metadata = { name: 'paas-keys', namespace: 'berth-system' };

/** Makes the key Secret that the sample PaasConfig names, and leaves the public key in the state folder. */
export async function ensurePaasKeys(
  client: KubeClient,
  home: Home,
): Promise<void> {
  if (await client.find({ ...KINDS.secret, ...metadata })) return;
  const { publicKey, privateKey } = await promisify(generateKeyPair)('rsa', {
    modulusLength: 4096,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  home.write('paas-public-key.pem', publicKey);
  await client.create({
    ...KINDS.secret,
    metadata,
    stringData: { current: privateKey },
  });
}
