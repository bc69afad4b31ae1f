import { useState } from 'react';
import type {
  BerthError,
  EnvironmentRow,
  Promotion,
} from '@berth/plugin-berth-common';
import FormGroup from '@material-ui/core/FormGroup';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../api/berthApiRef';
import { ONCE, useKeyedQuery } from '../api/useQuery';
import { DiffView } from '../editor/DiffView';
import { ConfirmDialog } from '../layout/ConfirmDialog';
import { Caution, Failure, Notice } from '../layout/Notice';
import { Prose } from '../layout/Prose';
import { TickBox } from '../layout/TickBox';
import { WhenLoaded } from '../layout/WhenLoaded';
import { DestinationChoice, type Via } from './DestinationChoice';
import { usePullRequestLink } from './usePullRequestLink';

export type Promoted = Pick<EnvironmentRow, 'project' | 'kind' | 'name'> & {
  from: string;
};

/** Shows what a promotion would write and what stands in its way, and asks. */
export function PromoteDialog({
  project,
  kind,
  name,
  from,
  onClose,
}: Promoted & { onClose(): void }) {
  const berth = useBerth();
  const navigate = useNavigate();
  const linkTo = usePullRequestLink();
  const [fields, setFields] = useState<string[]>();
  const [pinDigest, setPinned] = useState(false);
  const [anyway, setAnyway] = useState(false);
  const [chosen, choose] = useState<Via>('git');
  const [refusal, setRefusal] = useState<BerthError>();
  const body = { kind, name, from, fields, pinDigest };
  const asked = JSON.stringify(body);
  const loaded = useKeyedQuery(
    ['promotion', project, asked],
    async () => ({
      ...(await berth.dryRun('promote', { project, body })),
      asked,
    }),
    { ...ONCE, keepLast: true },
  );
  const plan = loaded.value;
  const [firstSeen, setFirstSeen] = useState<string>();
  if (plan && firstSeen === undefined) setFirstSeen(plan.sourceVersion);
  const via =
    plan?.git && (chosen === 'git' || !plan.git.directWrites)
      ? 'git'
      : 'cluster';
  const run = async () => {
    const sent = {
      ...body,
      anyway,
      direct: via === 'cluster',
      version: plan!.version,
    };
    const { pullRequest } = await berth
      .call('promote', { project, body: sent })
      .catch(async error => {
        setRefusal(error);
        await loaded.reload();
        throw error;
      });
    const page = pullRequest && linkTo(pullRequest);
    if (page) navigate(page);
  };
  const isOpen = plan?.asked === asked && plan.changes && !plan.refusal;
  return (
    <ConfirmDialog
      title={`Promote ${name} from ${from}${plan ? ` to ${plan.to}` : ''}`}
      confirmLabel={via === 'git' ? 'Open pull request' : 'Promote'}
      maxWidth="md"
      isReady={Boolean(isOpen && (anyway || plan.obstacles.length === 0))}
      {...{ run, onClose }}
    >
      <WhenLoaded loaded={loaded}>
        {shown => (
          <>
            {shown.sourceVersion !== firstSeen && (
              <Caution
                title={`The version in ${from} has changed since you opened this`}
                reason={`It was ${firstSeen}. This now promotes ${shown.sourceVersion}.`}
              />
            )}
            <Checks {...shown} />
            <DiffView
              label={`What changes in ${shown.to}`}
              before={shown.before}
              after={shown.after}
            />
            <FormGroup>
              {kind !== 'App' && (
                <TickBox
                  label={
                    shown.pinDigest.reason ??
                    `Pin the image to the digest that runs in ${from}`
                  }
                  checked={pinDigest}
                  disabled={!shown.pinDigest.allowed && !pinDigest}
                  onChange={setPinned}
                />
              )}
              <Differences {...shown} picked={fields} onChange={setFields} />
              {shown.obstacles.length > 0 && (
                <TickBox
                  label="Promote it anyway"
                  checked={anyway}
                  onChange={setAnyway}
                />
              )}
            </FormGroup>
            <DestinationChoice
              cluster={shown.cluster}
              git={shown.git}
              {...{ via, refusal }}
              onChange={choose}
            />
          </>
        )}
      </WhenLoaded>
    </ConfirmDialog>
  );
}

function Checks({
  to,
  before,
  changes,
  refusal,
  obstacles,
  warnings,
}: Promotion) {
  return (
    <div>
      <Failure title={`${to} would refuse it`} reason={refusal} />
      <Notice
        severity="error"
        title={`It would not run in ${to}`}
        lines={obstacles}
      />
      <Notice
        severity="warning"
        title="Before you promote it"
        lines={warnings}
      />
      <Prose>
        {!before && `It is new to ${to}, so this creates it there.`}
        {before &&
          (changes
            ? `This is what changes in ${to}.`
            : `${to} has this version already.`)}
      </Prose>
    </div>
  );
}

function Differences({
  differences,
  picked,
  onChange,
}: Promotion & { picked?: string[]; onChange(fields: string[]): void }) {
  const carried =
    picked ??
    differences.filter(each => each.carried).map(({ field }) => field);
  return differences.map(({ field, local }) => (
    <TickBox
      key={field}
      label={`Carry ${field}${local ? ', which usually differs between environments' : ''}`}
      checked={carried.includes(field)}
      onChange={checked =>
        onChange(
          checked
            ? [...carried, field]
            : carried.filter(each => each !== field),
        )
      }
    />
  ));
}
