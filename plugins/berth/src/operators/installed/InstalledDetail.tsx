import { useState } from 'react';
import { Link } from '@backstage/core-components';
import type { InstalledOperatorDetail } from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import { useQuery } from '../../api/useQuery';
import { FieldList } from '../../layout/FieldList';
import { Heading } from '../../layout/Heading';
import { Health } from '../../layout/Health';
import { Panel } from '../../layout/Panel';
import { Muted } from '../../layout/Prose';
import { WhenLoaded } from '../../layout/WhenLoaded';
import { useOperatorInput, usePages } from '../paths';
import { ChangeDialog } from './ChangeDialog';
import { OperatorFrame } from './OperatorFrame';
import { PlanPanel } from './PlanPanel';
import { UninstallDialog } from './UninstallDialog';
import { describeTargets, NO_ROLLBACK } from './wording';

export function InstalledDetail() {
  return (
    <WhenLoaded loaded={useQuery('getOperator', useOperatorInput())}>
      {operator => <Operator operator={operator} />}
    </WhenLoaded>
  );
}

function Operator({ operator }: { operator: InstalledOperatorDetail }) {
  const { subscription, plan, provides, may } = operator;
  const pages = usePages();
  const [dialog, setDialog] = useState<'change' | 'uninstall'>();
  const dialogProps = { operator, onClose: () => setDialog(undefined) };
  const planPanel = plan && (
    <PlanPanel
      key={plan.name}
      plan={plan}
      targets={operator.targets}
      mayApprove={may.approve}
    />
  );
  return (
    <>
      <Heading
        back={['Installed operators', pages.installed]}
        title={operator.title}
        actions={
          <>
            {subscription && may.change && (
              <Button variant="outlined" onClick={() => setDialog('change')}>
                Change channel or approval
              </Button>
            )}
            {may.uninstall && (
              <Button variant="outlined" onClick={() => setDialog('uninstall')}>
                Uninstall
              </Button>
            )}
          </>
        }
      >
        <div role="status">
          <Health {...operator.state} />
        </div>
      </Heading>
      <OperatorFrame operator={operator}>
        {plan?.awaitsApproval && planPanel}
        <Panel title="Details">
          <FieldList
            fields={{
              Version: operator.version ?? 'Not installed yet',
              Upgrade: operator.upgrade && `${operator.upgrade} is available`,
              Namespace: operator.namespace,
              Serves: describeTargets(operator.targets),
              Package: subscription && (
                <Link to={pages.package(subscription.package)}>
                  {subscription.package.name}
                </Link>
              ),
              Channel: subscription?.channel,
              Approval: subscription?.approval,
              Needs: operator.needs?.join(', ') || undefined,
              'Needed by': operator.neededBy.join(', ') || undefined,
              Provides:
                provides.length > 0 &&
                provides.map(({ name, title, initial }) => (
                  <div key={name}>
                    <Link to={pages.create(name)}>{title}</Link>
                    {initial && ' (the operator needs one to work)'}
                  </div>
                )),
            }}
          />
          <Muted>{NO_ROLLBACK}</Muted>
        </Panel>
        {!plan?.awaitsApproval && planPanel}
      </OperatorFrame>
      {dialog === 'change' && <ChangeDialog {...dialogProps} />}
      {dialog === 'uninstall' && <UninstallDialog {...dialogProps} />}
    </>
  );
}
