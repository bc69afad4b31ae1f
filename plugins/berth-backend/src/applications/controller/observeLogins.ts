import type { KubeClient, Live, WatchCache } from '@berth/kube';
import {
  findingIf,
  KINDS,
  meshModeOf,
  missingForLogins,
  tokenChecksOf,
  type Application,
  type RenderContext,
} from '@berth/manifests';
import { ifForbidden } from '../../platform/access/ifForbidden';
import { refuseIf } from './refuse';
import { scopeOf } from './scopes';

/** What the Application's token checks are planned with. It refuses one that would run without its login. */
export async function observeLogins(
  app: Live<Application>,
  context: RenderContext,
  { cache, client }: { cache: WatchCache; client: KubeClient },
): Promise<Pick<RenderContext, 'loginSecrets' | 'awaitsTokenPolicy'>> {
  refuseIf(missingForLogins(app, context), 'InvalidApplication');
  const checks = tokenChecksOf(app);
  if (checks.length === 0) return {};
  const { name, namespace = '' } = app.metadata;
  refuseIf(
    findingIf(
      !context.site.asSkiperator &&
        meshModeOf(context, namespace) !== 'sidecar',
      `spec.${checks[0].provider}.requestAuthentication`,
      `needs an Istio sidecar to check the tokens; have ${namespace} labelled istio-injection=enabled`,
    ),
    'InvalidApplication',
  );
  const loginSecrets = new Map<string, Record<string, string>>();
  for (const { secretName } of checks) {
    const secret = await client
      .find({ ...KINDS.secret, name: secretName, namespace })
      .catch(ifForbidden(undefined));
    const texts = Object.entries(secret?.data ?? {}).map(([key, value]) => [
      key,
      Buffer.from(value, 'base64').toString(),
    ]);
    loginSecrets.set(secretName, Object.fromEntries(texts));
  }
  const policy = await cache.find(
    scopeOf(KINDS.authorizationPolicy),
    `${name}-jwt-auth`,
    namespace,
  );
  return { loginSecrets, awaitsTokenPolicy: !policy };
}
