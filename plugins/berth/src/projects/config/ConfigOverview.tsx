import type { HealthReport } from '@berth/health';
import type { PaasConfig } from '@berth/manifests';
import type { PaasConfigDetails } from '@berth/plugin-berth-common';
import { GuardedButton } from '../../layout/Buttons';
import { Health } from '../../layout/Health';
import { Notice } from '../../layout/Notice';
import { Headline } from '../../layout/Headline';
import { Prose } from '../../layout/Prose';
import { TablePanel } from '../../layout/TablePanel';
import { HeldNamespaces } from './HeldNamespaces';
import { usePages } from './paths';
import { PrivateKeys } from './PrivateKeys';
import { RulesSummary } from './RulesSummary';

export interface ConfigProps {
  cluster: string;
  details: PaasConfigDetails;
}

export function NoConfig({ details }: Pick<ConfigProps, 'details'>) {
  return (
    <Notice severity="warning" title="No PaasConfig is in use">
      {details.problem}. Until then, no project changes.
    </Notice>
  );
}

export function ConfigOverview({ cluster, details }: ConfigProps) {
  const pages = usePages(cluster);
  const { config, counts, failing, edit } = details;
  if (!config) return <NoConfig details={details} />;
  return (
    <>
      <Headline>
        <div role="status">
          <Health {...healthOf(details)} />
        </div>
        <GuardedButton label="Edit" ability={edit} to={pages.edit} />
      </Headline>
      <RulesSummary config={config.manifest as object as PaasConfig}>
        {counts.held > 0 && (
          <HeldNamespaces cluster={cluster} details={details} />
        )}
        {counts.failing > 0 && (
          <TablePanel
            label="Invalid projects"
            rows={failing}
            total={counts.failing}
            intro="What they have keeps running, and members can still be removed. Nothing else changes until the project or these rules are corrected."
            pageSize={10}
            columns={{
              Project: ({ name }) => name,
              Fault: ({ message }) => <Prose>{message}</Prose>,
            }}
          />
        )}
        {details.privateKeys && <PrivateKeys {...details.privateKeys} />}
      </RulesSummary>
    </>
  );
}

function healthOf({
  problem,
  counts,
  privateKeys,
}: PaasConfigDetails): HealthReport {
  const { projects, failing, held } = counts;
  if (problem)
    return {
      level: 'broken',
      text: 'The PaasConfig has a fault',
      detail: problem,
    };
  if (privateKeys?.lacking)
    return {
      level: 'broken',
      text: 'A private key is missing',
      detail: privateKeys.problem,
    };
  const waiting =
    held > 0
      ? `${held} ${held === 1 ? 'namespace is' : 'namespaces are'} held for deletion`
      : undefined;
  if (failing > 0)
    return {
      level: 'broken',
      text: `${failing} of ${projects} projects ${failing === 1 ? 'is' : 'are'} invalid under these rules`,
      detail: waiting,
    };
  return waiting
    ? { level: 'warning', text: waiting }
    : { level: 'ok', text: 'Every project is valid under these rules' };
}
