import type { ReactNode } from 'react';
import LinearProgress from '@material-ui/core/LinearProgress';
import type { PaasConfigImpact } from '@berth/plugin-berth-common';
import { Fold, type LivePreview } from '../../editor';
import { Failure, Notice } from '../../layout/Notice';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';

const GRAVE = /deleted|held|broken|failing|(bindings|quotas)-changed/;

/** The groups that can take something away. */
export function lossesIn({ groups }: PaasConfigImpact) {
  return groups.filter(({ type }) => GRAVE.test(type));
}

export function ImpactPanel({
  preview: { value, error, isStale },
  children,
}: {
  children?: ReactNode;
  preview: LivePreview<PaasConfigImpact>;
}) {
  return (
    <Panel title="What saving would do">
      {isStale && <LinearProgress aria-label="Checking the projects" />}
      <div aria-live="polite" aria-busy={isStale}>
        <Failure title="It cannot be saved like this" reason={error} />
        {value && <Impact impact={value} />}
        {!value && !error && !isStale && (
          <Prose>
            Each change that can be saved is checked here against every project.
          </Prose>
        )}
      </div>
      {children}
    </Panel>
  );
}

function Impact({ impact }: { impact: PaasConfigImpact }) {
  const { total, checked, groups } = impact;
  const losses = lossesIn(impact);
  return (
    <>
      {checked < total ? (
        <Notice
          severity="warning"
          title={`Only ${checked} of the ${total} projects were checked in time`}
        >
          What follows is about those. <code>berth diff</code> checks them all.
        </Notice>
      ) : (
        <Prose paragraph>
          {total === 1 ? '1 project was' : `${total} projects were`} checked.
          {groups.length === 0 && ' None would change.'}
        </Prose>
      )}
      {groups.map(group => {
        const { type, title, count, items } = group;
        return (
          <Fold
            key={type}
            title={title}
            note={count > items.length ? `the first ${items.length}` : ''}
            open={losses.includes(group) || groups.length <= 3}
          >
            <ObjectTable
              label={title}
              rows={items}
              byPlace
              pageSize={10}
              columns={{
                Name: ({ name }) => name,
                Detail: ({ detail }) => detail,
              }}
            />
          </Fold>
        );
      })}
    </>
  );
}
