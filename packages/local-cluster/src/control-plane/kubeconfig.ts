import type { KeyPair } from './pki';

/** The text of a kubeconfig with one context, named `local`. */
export function kubeconfigFor(
  server: { url: string; ca?: string },
  user: KeyPair | { token: string },
): string {
  const base64 = (text: string) => Buffer.from(text).toString('base64');
  const trust = server.ca
    ? { 'certificate-authority-data': base64(server.ca) }
    : { 'insecure-skip-tls-verify': true };
  const credential =
    'token' in user
      ? user
      : {
          'client-certificate-data': base64(user.cert),
          'client-key-data': base64(user.key),
        };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [{ name: 'local', cluster: { server: server.url, ...trust } }],
    users: [{ name: 'local', user: credential }],
    contexts: [{ name: 'local', context: { cluster: 'local', user: 'local' } }],
    'current-context': 'local',
  };
  return `${JSON.stringify(config, undefined, 2)}\n`;
}
