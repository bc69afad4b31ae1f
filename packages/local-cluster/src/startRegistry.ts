import { createSign, X509Certificate } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAuthority, type KeyPair } from './control-plane/pki';
import { freePorts, listenOnLoopback, LOOPBACK } from './loopback';
import { Program } from './Program';

const SERVICE = 'registry';

/** The reference OCI registry on loopback. As public ones do, it asks for a token, which this one user gets. */
export async function startRegistry(username: string, password: string) {
  const folder = mkdtempSync(join(tmpdir(), 'berth-registry-'));
  const authority = await createAuthority(SERVICE);
  const signer = await authority.issue(SERVICE);
  const tokens = createServer(({ url, headers }, response) => {
    const scopes = new URL(url!, 'http://tokens').searchParams.getAll('scope');
    if (headers.authorization === `Basic ${btoa(`${username}:${password}`)}`)
      response.end(JSON.stringify({ token: tokenFor(scopes, signer) }));
    else response.writeHead(401).end();
  });
  const realm = `http://${LOOPBACK}:${await listenOnLoopback(tokens)}/token`;
  const host = `${LOOPBACK}:${(await freePorts(1))[0]}`;
  const config = {
    version: '0.1',
    storage: { inmemory: {} },
    http: { addr: host },
    auth: {
      token: {
        realm,
        service: SERVICE,
        issuer: SERVICE,
        rootcertbundle: 'ca.pem',
      },
    },
  };
  writeFileSync(join(folder, 'ca.pem'), authority.cert);
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const program = new Program('The registry', {
    command: 'docker-registry',
    args: ['serve', 'config.json'],
    cwd: folder,
    logFile: join(folder, 'log'),
  });
  await program.until(() => fetch(`http://${host}/v2/`));
  return {
    host,
    async stop() {
      tokens.close().closeAllConnections();
      await program.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

function tokenFor(scopes: string[], { cert, key }: KeyPair): string {
  const access = scopes.map(scope => {
    const [type, name, actions] = scope.split(':');
    return { type, name, actions: actions.split(',') };
  });
  const signed = [
    { alg: 'ES256', x5c: [new X509Certificate(cert).raw.toString('base64')] },
    {
      iss: SERVICE,
      aud: SERVICE,
      exp: Math.round(Date.now() / 1_000) + 600,
      access,
    },
  ]
    .map(part => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const signature = createSign('sha256')
    .update(signed)
    .sign({ key, dsaEncoding: 'ieee-p1363' }, 'base64url');
  return `${signed}.${signature}`;
}
