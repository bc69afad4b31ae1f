import crypto from 'node:crypto';
import { fingerprintOf, seal } from '@berth/sealing';
import { Keyring } from './Keyring';

const [old, current] = [1, 2].map(
  () => crypto.generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey,
);
const pem = key => btoa(key.export({ type: 'pkcs8', format: 'pem' }));

it('knows prepared secrets without decrypting on the event loop', async () => {
  const keyring = Keyring.from(
    { kind: 'Secret', name: 'keys' },
    { metadata: { uid: 'u' }, data: { a: pem(old), b: pem(current) } },
  );
  const plaintext = 'several blocks '.repeat(50);
  const [own, foreign, unprepared] = ['shop', 'billing', 'shop'].map(name =>
    seal(current, name, Buffer.from(plaintext)),
  );
  const decrypt = jest.spyOn(crypto, 'privateDecrypt');
  await keyring.prepare('shop', [own, foreign, '', 'not sealed']);

  expect(keyring.open('shop', own)).toBe(plaintext);
  expect(keyring.keyFor('shop', own)).toBe(fingerprintOf(current));
  expect(keyring.opens('shop', foreign)).toBe(false);
  expect(keyring.open('shop', '')).toBe('');
  expect(decrypt).not.toHaveBeenCalled();
  expect(keyring.open('shop', unprepared)).toBe(plaintext);
  expect(decrypt).toHaveBeenCalled();
});
