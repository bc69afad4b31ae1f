import { KINDS } from '../../core/kinds';
import type { Application } from '../application/schema';
import { parseHosts } from '../ingress/hosts';
import type { RenderContext } from '../site/RenderContext';
import { unlessEmpty, type Draft } from '../workload/Plan';
import { clientSecretOf, loginsOf, PROVIDERS } from './loginsOf';
import type { Logins } from './schema';

/** What Skiperator registers for an Application without a hostname. */
const FALLBACK_HOST = 'kartverket.no';
const KRR_SCOPES = [
  'krr:global/kontaktinformasjon.read',
  'krr:global/digitalpost.read',
];

/** What asks Digdirator for the credentials. As in Skiperator, ID-porten's stays while it is switched off. */
export function loginClients(
  app: Application,
  { cluster }: RenderContext,
): Draft[] {
  const { name } = app.metadata;
  const { idporten, maskinporten } = loginsOf(app);
  const drafts: Draft[] = [];
  if (idporten && cluster.serves(KINDS.idportenClient))
    drafts.push({
      ...KINDS.idportenClient,
      metadata: { name },
      spec: idportenSpec(app, idporten),
    });
  if (maskinporten?.enabled)
    drafts.push({
      ...KINDS.maskinportenClient,
      metadata: { name },
      spec: {
        clientName: maskinporten.clientName ?? name,
        secretName: clientSecretOf(app, 'maskinporten'),
        scopes: maskinporten.scopes ?? {},
      },
    });
  return drafts;
}

/** The Secrets that the main container gets, both as variables and as files. */
export function loginSecrets(app: Application) {
  const logins = loginsOf(app);
  return PROVIDERS.filter(provider => logins[provider]?.enabled).map(
    provider => ({
      name: clientSecretOf(app, provider),
      mountPath: `/var/run/secrets/skip/${provider}`,
    }),
  );
}

function idportenSpec(
  app: Application,
  login: NonNullable<Logins['idporten']>,
) {
  const hosts = parseHosts(app.spec.ingresses).map(({ name }) => name);
  const [base = FALLBACK_HOST] = hosts;
  const uri = (host: string, path: string) =>
    `https://${host}${encodeURI(path.replace(/\/+/g, '/').replace(/(?<=.)\/$/, ''))}`;
  const { postLogoutRedirectPath, postLogoutRedirectURIs = [] } = login;
  const integrationType =
    login.integrationType ?? (login.scopes?.length ? 'api_klient' : 'idporten');
  return {
    clientName: login.clientName ?? app.metadata.name,
    clientURI: login.clientURI || `https://${base}`,
    secretName: clientSecretOf(app, 'idporten'),
    integrationType,
    scopes: integrationType === 'krr' ? KRR_SCOPES : ['openid', 'profile'],
    accessTokenLifetime: login.accessTokenLifetime,
    sessionLifetime: login.sessionLifetime,
    redirectURIs: unlessEmpty(
      hosts.map(host => uri(host, login.redirectPath ?? '/oauth2/callback')),
    ),
    frontchannelLogoutURI: uri(
      base,
      login.frontchannelLogoutPath ?? '/oauth2/logout',
    ),
    postLogoutRedirectURIs: unlessEmpty([
      ...postLogoutRedirectURIs,
      ...(postLogoutRedirectPath ? [uri(base, postLogoutRedirectPath)] : []),
    ]),
  };
}
