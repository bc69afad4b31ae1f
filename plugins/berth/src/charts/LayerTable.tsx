import { describeLayer } from '@berth/manifests';
import type { AppLayer } from '@berth/plugin-berth-common';
import Paper from '@material-ui/core/Paper';
import Typography from '@material-ui/core/Typography';
import { TextButton } from '../layout/ButtonLooks';
import { Health } from '../layout/Health';
import { ObjectTable } from '../layout/ObjectTable';
import { atLine, ROLES } from './wording';

export function LayerTable({
  layers,
  onEdit,
}: {
  layers: AppLayer[];
  onEdit?(layer: AppLayer): void;
}) {
  if (layers.length === 0) return <Typography>It has no layers.</Typography>;
  const isMerged = !layers.some(({ fault }) => fault);
  return (
    <Paper>
      <ObjectTable<AppLayer>
        label="Layers"
        rows={layers}
        byPlace
        columns={{
          Order: layer => layers.indexOf(layer) + 1,
          Layer: describeLayer,
          Role: layer => ROLES[layer.role],
          [onEdit ? 'Priority' : 'Key']: ({
            priority,
            valuesKey,
            targetPath,
          }: AppLayer) =>
            onEdit
              ? priority
              : [valuesKey, targetPath].filter(Boolean).join(', at '),
          Effect: layer => <Effect layer={layer} isMerged={isMerged} />,
          ...(onEdit && {
            Actions: layer => {
              const verb = layer.kind === 'Secret' ? 'Replace' : 'Edit';
              return (
                layer.editable && (
                  <TextButton
                    aria-label={`${verb} ${layer.name}`}
                    onClick={() => onEdit?.(layer)}
                  >
                    {verb}
                  </TextButton>
                )
              );
            },
          }),
        }}
      />
    </Paper>
  );
}

function Effect({
  layer: { fault, hidden, wins },
  isMerged,
}: {
  layer: AppLayer;
  isMerged: boolean;
}) {
  if (fault)
    return <Health level="broken" text="Broken" detail={atLine(fault)} />;
  if (hidden) return <>You may not read it</>;
  if (!isMerged) return <>Readable</>;
  return <>Sets {wins === 1 ? '1 value' : `${wins || 'no'} values`}</>;
}
