import { KINDS } from '../../core/kinds';
import type { Application } from '../application/schema';
import type { MeshMode, RenderContext } from '../site/RenderContext';
import { gatewaySource } from '../site/siteOf';
import { namespaceOf } from '../workload/labels';
import {
  unlessEmpty,
  warnIf,
  type Draft,
  type Warning,
} from '../workload/Plan';
import { clientSecretOf, loginsOf, PROVIDERS } from './loginsOf';
import type { Provider, TokenCheck } from './schema';

type Check = TokenCheck & { provider: Provider; secretName: string };
type Issued = Check & Record<'issuer' | 'jwksUri' | 'clientId', string>;

export interface TokenChecks {
  drafts: Draft[];
  warnings: Warning[];
  /** The checks are asked for and not in force, so the gateways may reach nothing. */
  isClosed: boolean;
  /** Every path that the checks decide on. */
  paths: string[];
}

/** The providers whose tokens the mesh is to check, each with the Secret that names its issuer. */
export function tokenChecksOf(app: Application): Check[] {
  const logins = loginsOf(app);
  return PROVIDERS.flatMap(provider => {
    const check = logins[provider]?.requestAuthentication;
    const secretName = check?.secretName ?? clientSecretOf(app, provider);
    return check?.enabled ? { ...check, provider, secretName } : [];
  });
}

export function planTokenChecks(
  app: Application,
  mesh: MeshMode,
  context: RenderContext,
): TokenChecks {
  const checks = tokenChecksOf(app);
  const found = checks.map(check => issuerOf(check, context));
  const issued = found.filter(each => each !== undefined);
  const isOpen = app.spec.authorizationSettings?.allowAll;
  const isUsable = checks.length > 0 && issued.length === checks.length;
  return {
    drafts: isUsable
      ? [
          authentication(app, issued),
          ...(isOpen ? [] : policies(app, issued, context)),
        ]
      : [],
    isClosed:
      checks.length > 0 && (!isUsable || Boolean(context.awaitsTokenPolicy)),
    paths: isUsable
      ? checks.flatMap(({ paths = [], ignorePaths = [] }) => [
          ...ignorePaths,
          ...paths,
        ])
      : [],
    warnings: checks.flatMap(({ provider, secretName }, at) => {
      const [field, prefix] = [
        `spec.${provider}.requestAuthentication`,
        provider.toUpperCase(),
      ];
      return [
        ...warnIf(
          !found[at] && context.loginSecrets,
          'LoginNotReady',
          `waits for a Secret ${secretName} that Berth may read, with ${prefix}_ISSUER, ${prefix}_JWKS_URI and ${prefix}_CLIENT_ID${isOpen ? '' : '; until then the ingresses reach nothing'}`,
          field,
        ),
        ...warnIf(
          isOpen,
          'LoginNotRequired',
          'lets a request without a token through; remove authorizationSettings.allowAll',
          field,
        ),
        ...warnIf(
          mesh !== 'sidecar' && context.loginSecrets,
          'LoginNotEnforced',
          'needs an Istio sidecar, and the namespace is not labelled for one',
          field,
        ),
      ];
    }),
  };
}

function issuerOf(
  check: Check,
  { loginSecrets }: RenderContext,
): Issued | undefined {
  const [issuer, jwksUri, clientId] = ['ISSUER', 'JWKS_URI', 'CLIENT_ID'].map(
    key =>
      loginSecrets?.get(check.secretName)?.[
        `${check.provider.toUpperCase()}_${key}`
      ] ?? '',
  );
  return URL.canParse(issuer) && URL.canParse(jwksUri) && clientId
    ? { ...check, issuer, jwksUri, clientId }
    : undefined;
}

function authentication(
  { metadata: { name } }: Application,
  issued: Issued[],
): Draft {
  const jwtRules = issued.map(check => {
    const usual = check.provider === 'idporten' ? 'cookie' : 'header';
    return {
      issuer: check.issuer,
      jwksUri: check.jwksUri,
      audiences: [check.clientId],
      forwardOriginalToken: (check.forwardJwt ?? true) || undefined,
      outputClaimToHeaders: unlessEmpty(check.outputClaimToHeaders),
      fromCookies:
        (check.tokenLocation ?? usual) === 'cookie'
          ? ['BearerToken']
          : undefined,
    };
  });
  return {
    ...KINDS.requestAuthentication,
    metadata: { name: `${name}-jwt-authn` },
    spec: { selector: { matchLabels: { app: name } }, jwtRules },
  };
}

function policies(
  app: Application,
  issued: Issued[],
  { site }: RenderContext,
): Draft[] {
  const { name } = app.metadata;
  const { authorizationSettings, accessPolicy } = app.spec;
  const from = gatewaySource(site);
  const guarded = issued.flatMap(({ paths = [] }) => paths);
  const withToken = issued.map(
    ({ paths = [], ignorePaths = [], issuer, clientId }) => {
      const notPaths = [
        ...new Set([
          ...ignorePaths,
          ...guarded.filter(path => !paths.includes(path)),
        ]),
      ];
      const operation =
        paths.length + notPaths.length === 0
          ? { paths: ['/*'] }
          : { paths: unlessEmpty(paths), notPaths: unlessEmpty(notPaths) };
      const when = [
        { key: 'request.auth.claims[iss]', values: [issuer] },
        { key: 'request.auth.claims[aud]', values: [clientId] },
      ];
      return { from, to: [{ operation }], when };
    },
  );
  const paths = [
    ...new Set(
      issued
        .flatMap(({ ignorePaths = [] }) => ignorePaths)
        .filter(path => !guarded.includes(path)),
    ),
    ...(authorizationSettings?.allowList ?? []),
  ];
  const principals = (accessPolicy?.inbound?.rules ?? []).map(
    ({ namespace, application }) =>
      `cluster.local/ns/${namespace || namespaceOf(app)}/sa/${application}`,
  );
  const without = [
    ...(paths.length > 0 ? [{ from, to: [{ operation: { paths } }] }] : []),
    ...(principals.length > 0 ? [{ from: [{ source: { principals } }] }] : []),
  ];
  // ALLOW is Istio's default action, and Skiperator leaves it out too.
  return Object.entries({ 'jwt-auth': withToken, 'allow-paths': without })
    .filter(([, rules]) => rules.length > 0)
    .map(([suffix, rules]) => ({
      ...KINDS.authorizationPolicy,
      metadata: { name: `${name}-${suffix}` },
      spec: { selector: { matchLabels: { app: name } }, rules },
    }));
}
