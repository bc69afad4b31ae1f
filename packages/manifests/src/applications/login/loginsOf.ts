import { getAt } from '../../core/getAt';
import { KINDS } from '../../core/kinds';
import type { Finding } from '../../core/Manifest';
import { checkShape } from '../../core/schema/checkShape';
import type { Application } from '../application/schema';
import type { RenderContext } from '../site/RenderContext';
import { shortened } from '../workload/hashes';
import { LOGINS, type Logins, type Provider } from './schema';

export const PROVIDERS = ['idporten', 'maskinporten'] as const;

const CLIENTS = {
  idporten: KINDS.idportenClient,
  maskinporten: KINDS.maskinportenClient,
};
const ISTIO = [KINDS.authorizationPolicy, KINDS.requestAuthentication];

/** Those of the right shape. */
export function loginsOf(app: Application): Logins {
  return Object.fromEntries(
    PROVIDERS.filter(provider => faultsOf(app, provider).length === 0).map(
      provider => [provider, app.spec[provider] ?? undefined],
    ),
  );
}

/** A fault in a login that is switched off stops nothing. */
export function checkLogins(app: Application) {
  const faultsWhere = (isOn: boolean) =>
    PROVIDERS.filter(provider => asksFor(app, provider) === isOn).flatMap(
      provider => faultsOf(app, provider),
    );
  return { invalid: faultsWhere(true), tolerated: faultsWhere(false) };
}

/** What the cluster lacks for the Application's logins. It must not run without them. */
export function missingForLogins(
  app: Application,
  { cluster }: Pick<RenderContext, 'cluster'>,
): Finding[] {
  return PROVIDERS.filter(provider => asksFor(app, provider)).flatMap(
    provider => {
      const needed = loginsOf(app)[provider]?.enabled
        ? [CLIENTS[provider], ...ISTIO]
        : ISTIO;
      const lacking = needed.filter(kind => !cluster.serves(kind));
      return lacking.length === 0
        ? []
        : {
            field: `spec.${provider}`,
            message: `needs ${lacking.map(({ kind }) => kind).join(' and ')}, which the cluster does not serve, and the application would run with no login; have Digdirator and Istio installed`,
          };
    },
  );
}

/** The Secret that Digdirator fills. */
export function clientSecretOf({ metadata }: Application, provider: Provider) {
  return shortened(`${provider}-${metadata.name}`);
}

function asksFor({ spec }: Application, provider: Provider): boolean {
  const login = spec[provider];
  return Boolean(
    login &&
    (getAt(login, ['enabled']) !== false ||
      getAt(login, ['requestAuthentication', 'enabled'])),
  );
}

function faultsOf({ spec }: Application, provider: Provider): Finding[] {
  const login = spec[provider];
  return login ? checkShape(LOGINS[provider], login, `spec.${provider}`) : [];
}
