import { counted } from '@berth/health';
import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import { describeLayer } from '@berth/manifests';
import type { AppLayerChange } from '@berth/plugin-berth-common';
import { DiffView } from '../editor';
import { Caution, Notice } from '../layout/Notice';
import { Subheading } from '../layout/Prose';
import { atLine } from './wording';

export function ChangeReview({ change }: { change: AppLayerChange }) {
  const { before, after, leftOut, warnings, otherApps, unseenApps } = change;
  const { unchecked, created } = change;
  const count = otherApps.length + unseenApps;
  return (
    <>
      <Box mb={2}>
        <Subheading gutterBottom>
          What changes in the values that this App runs with
        </Subheading>
        <DiffView
          label="Changes to the merged values"
          before={before}
          after={after}
        />
      </Box>
      <Notice
        severity="info"
        title="This leaves out layers that are broken or that you may not read"
        lines={leftOut.map(describeLayer)}
      />
      <Notice
        severity="info"
        title="Saving creates these layers, empty"
        lines={(created ?? []).map(describeLayer)}
      />
      <Caution
        title="The values were not checked against the chart"
        reason={unchecked}
      />
      <Notice
        severity="warning"
        title="This may not mean what you think"
        lines={warnings.map(atLine)}
      />
      {count === 0 && !created && (
        <Typography paragraph>No other App uses this layer.</Typography>
      )}
      <Notice
        severity="info"
        title={`${counted(count, 'other App')} ${count === 1 ? 'uses' : 'use'} this layer`}
        lines={[
          ...otherApps.map(({ namespace, name }) => `${name} in ${namespace}`),
          ...(unseenApps > 0 ? [`${unseenApps} that you may not see`] : []),
        ]}
      />
    </>
  );
}
