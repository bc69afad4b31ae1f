import { TerminalError, type Live, type WatchCache } from '@berth/kube';
import {
  describeFindings,
  planPaas,
  surroundingsOf,
  type Finding,
  type Paas,
  type PaasPlan,
  type Rules,
} from '@berth/manifests';
import {
  Keyring,
  KeyringError,
  keyringErrorOnly,
  sealedIn,
} from '../rules/Keyring';
import { readPaasConfig } from '../rules/readPaasConfig';
import { readTenancy } from '../rules/readTenancy';

export interface Observation extends PaasPlan {
  keyring?: Keyring;
  /** The error that a pass ends with for these findings. */
  refusal(findings: Finding[]): Error;
}

/** Plans a stored Paas from the cache. The keys are needed only if it has secrets. */
export async function observePaas(
  paas: Live<Paas>,
  cache: WatchCache,
  settings: Rules,
): Promise<Observation> {
  const config = await readPaasConfig(cache);
  const around = surroundingsOf(paas, await readTenancy(cache));
  const nested = [...around.contents.values()].flat();
  const keys =
    sealedIn(paas, nested).length > 0
      ? await Keyring.read(cache, config).catch(keyringErrorOnly)
      : undefined;
  const keyring = keys instanceof Keyring ? keys : undefined;
  await keyring?.prepareProject(paas, nested);
  const keyProblem = keys instanceof KeyringError && keys.message;
  const rules: Rules = {
    ...settings,
    isStored: true,
    opens: keyring?.opens ?? (() => false),
  };
  const refusal = (findings: Finding[]) => {
    const message = [describeFindings(findings), keyProblem]
      .filter(Boolean)
      .join('; ');
    const mayMend = findings.some(finding => finding.transient);
    return mayMend ? new Error(message) : new TerminalError(message, 'Invalid');
  };
  return {
    ...planPaas(paas, { config, rules, around }),
    keyring,
    refusal,
  };
}
