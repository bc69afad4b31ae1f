import { describeLayer } from '@berth/manifests';
import type {
  AppLayerAddress,
  AppLayerText,
  RouteInput,
} from '@berth/plugin-berth-common';
import Button from '@material-ui/core/Button';
import { useBerth } from '../api/berthApiRef';
import { ONCE, useQuery } from '../api/useQuery';
import { useResourceEdit } from '../delivery/useResourceEdit';
import { EditDialog } from '../editor';
import { ConfirmDialog } from '../layout/ConfirmDialog';
import { Failure, Notice } from '../layout/Notice';
import { WhenLoaded } from '../layout/WhenLoaded';
import { ChangeReview } from './ChangeReview';
import { reapplyLines } from './reapplyLines';
import { useValuesFault } from './useValuesFault';
import { ValuesInput } from './ValuesInput';

const REVIEW = 'Review changes';

interface LayerDialogProps {
  layer: AppLayerAddress;
  app: RouteInput<'getApp'>;
  onClose(): void;
}

const inputOf = ({ app, layer }: Pick<LayerDialogProps, 'app' | 'layer'>) => ({
  ...app,
  kind: layer.kind,
  layerNamespace: layer.namespace,
  layerName: layer.name,
});

export function LayerDialog(props: LayerDialogProps) {
  const { layer, onClose } = props;
  // Each read of a layer is audited, so it is not polled.
  const loaded = useQuery('getAppLayer', inputOf(props), {
    ...ONCE,
    keepLast: true,
  });
  return loaded.value ? (
    <Editing {...props} stored={loaded.value} refresh={loaded.reload} />
  ) : (
    <ConfirmDialog
      title={describeLayer(layer)}
      maxWidth="md"
      confirmLabel={REVIEW}
      onClose={onClose}
    >
      <WhenLoaded loaded={loaded}>{() => null}</WhenLoaded>
    </ConfirmDialog>
  );
}

/** An edit in two steps: what is saved is the text whose effect was reviewed. */
function Editing({
  layer,
  app,
  onClose,
  stored: { text = '', resourceVersion, managedBy },
  refresh,
}: LayerDialogProps & { stored: AppLayerText; refresh(): Promise<unknown> }) {
  const berth = useBerth();
  const isSecret = layer.kind === 'Secret';
  const saving = (draft: string, version?: string) => ({
    ...inputOf({ app, layer }),
    body: { text: draft, resourceVersion: version },
  });
  const edit = useResourceEdit({
    place: {
      cluster: app.cluster,
      namespace: layer.namespace,
      isDirectOnly: isSecret,
    },
    managed: { name: 'this layer', managedBy },
    stored: { manifest: text, version: resourceVersion },
    refresh,
    previewsOnRequest: true,
    preview: (draft, version) =>
      berth.dryRun('saveAppLayer', saving(draft, version)),
    save: (draft, version, write) =>
      write('saveAppLayer', saving(draft, version)),
    merge: isSecret
      ? (_base, mine) => ({ value: mine, clashes: ['the values'] })
      : reapplyLines,
  });
  const fault = useValuesFault(edit.draft);
  const { value, error, isStale } = edit.preview;
  const change = isStale ? undefined : value;
  return (
    <EditDialog
      edit={edit}
      title={describeLayer(layer)}
      maxWidth="md"
      isReady={!fault && !isStale && (edit.isChanged || !resourceVersion)}
      confirmLabel={change ? 'Save' : REVIEW}
      onNext={change ? undefined : edit.requestPreview}
      actions={
        change && (
          <Button onClick={() => edit.setDraft(edit.draft)}>
            Back to the text
          </Button>
        )
      }
      onClose={onClose}
    >
      <div>
        {!resourceVersion && (
          <Notice severity="info" title="It does not exist yet">
            Saving creates it.
          </Notice>
        )}
        {isSecret && resourceVersion && (
          <Notice severity="info" title="A Secret's values are never shown">
            What you write here replaces all of them.
          </Notice>
        )}
        {change ? (
          <ChangeReview change={change} />
        ) : (
          <ValuesInput
            label="Values of the layer"
            value={edit.draft}
            onChange={edit.setDraft}
            fault={fault}
          />
        )}
        <Failure title="Nothing was saved" reason={error} />
      </div>
    </EditDialog>
  );
}
