import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import { describeLayer } from '@berth/manifests';
import type { AppLayerChange } from '@berth/plugin-berth-common';
import { DiffView } from '../editor';
import { Lines } from '../layout/Lines';
import { Notice } from '../layout/Notice';
import { atLine } from './wording';

export function ChangeReview({ change }: { change: AppLayerChange }) {
  const { before, after, leftOut, warnings, otherApps, unseenApps } = change;
  const { unchecked, created } = change;
  const count = otherApps.length + unseenApps;
  return (
    <>
      <Box mb={2}>
        <Typography variant="subtitle2" component="h3" gutterBottom>
          What changes in the values that this App runs with
        </Typography>
        <DiffView
          label="Changes to the merged values"
          before={before}
          after={after}
        />
      </Box>
      {leftOut.length > 0 && (
        <Notice
          severity="info"
          title="This leaves out layers that are broken or that you may not read"
        >
          {leftOut.map(describeLayer).join(', ')}
        </Notice>
      )}
      {created?.length ? (
        <Notice severity="info" title="Saving creates these layers, empty">
          {created.map(describeLayer).join(', ')}
        </Notice>
      ) : null}
      {unchecked && (
        <Notice
          severity="warning"
          title="The values were not checked against the chart"
        >
          {unchecked}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice severity="warning" title="This may not mean what you think">
          <Lines lines={warnings.map(atLine)} />
        </Notice>
      )}
      {count === 0 ? (
        !created && (
          <Typography paragraph>No other App uses this layer.</Typography>
        )
      ) : (
        <Notice
          severity="info"
          title={
            count === 1
              ? '1 other App uses this layer'
              : `${count} other Apps use this layer`
          }
        >
          <Lines
            lines={[
              ...otherApps.map(
                ({ namespace, name }) => `${name} in ${namespace}`,
              ),
              ...(unseenApps > 0 ? [`${unseenApps} that you may not see`] : []),
            ]}
          />
        </Notice>
      )}
    </>
  );
}
