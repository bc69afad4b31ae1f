import type { ComponentProps } from 'react';
import { describeLayer } from '@berth/manifests';
import type { AppDetails, AppLayerAddress } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import { Lines } from '../layout/Lines';
import { Notice } from '../layout/Notice';
import { Panel } from '../layout/Panel';
import { LayerTable } from './LayerTable';
import { ValueTable } from './ValueTable';

type Props = Pick<AppDetails, 'layers' | 'warnings' | 'addable' | 'problem'> &
  Pick<ComponentProps<typeof ValueTable>, 'route' | 'address'> & {
    /** Says which layer wins. */
    order: string;
    onEdit?(layer: AppLayerAddress): void;
  };

export function LayersAndValues({
  layers,
  warnings,
  addable,
  problem,
  route,
  address,
  order,
  onEdit,
}: Props) {
  return (
    <>
      {warnings.length > 0 && (
        <Notice severity="warning" title="This may not mean what you think">
          <Lines
            label="Warnings"
            lines={warnings.map(({ layer, line, message }) =>
              layer === undefined
                ? message
                : `${describeLayer(layers[layer])}${line ? `, line ${line}` : ''}: ${message}`,
            )}
          />
        </Notice>
      )}
      {!problem && (
        <>
          <Panel title="Layers" intro={order}>
            <LayerTable layers={layers} onEdit={onEdit} />
            {addable && (
              <Box mt={1}>
                <Button color="primary" onClick={() => onEdit?.(addable)}>
                  Add values of its own
                </Button>
              </Box>
            )}
          </Panel>
          <Panel
            title="Merged values"
            intro={
              layers.some(({ hidden }) => hidden)
                ? 'Layers that you may not read are left out, and may override these.'
                : "The chart's own defaults fill in the rest."
            }
          >
            <ValueTable
              {...{ route, address }}
              isBroken={layers.some(({ fault }) => fault)}
            />
          </Panel>
        </>
      )}
    </>
  );
}
