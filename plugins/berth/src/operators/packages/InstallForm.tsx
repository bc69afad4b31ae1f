import { formatPairs } from '@berth/health';
import { useRef, useState, type FormEvent } from 'react';
import type {
  OperatorInstallMode,
  OperatorInstallRequest,
  OperatorPackageDetail,
} from '@berth/plugin-berth-common';
import TextField from '@material-ui/core/TextField';
import Alert from '@material-ui/lab/Alert';
import Autocomplete from '@material-ui/lab/Autocomplete';
import { useNavigate } from 'react-router-dom';
import { useBerth } from '../../api/berthApiRef';
import { usePreview } from '../../editor/usePreview';
import { MainButton } from '../../layout/ButtonLooks';
import { Choice } from '../../layout/Choice';
import { Prose } from '../../layout/Prose';
import { Stack } from '../../layout/Stack';
import { TextBox } from '../../layout/TextBox';
import { APPROVALS, NO_ROLLBACK } from '../installed/wording';
import { useCluster, usePages } from '../paths';

const MODES: Record<OperatorInstallMode, string> = {
  AllNamespaces: 'All namespaces',
  OwnNamespace: 'Only its own namespace',
  SingleNamespace: 'One other namespace',
  MultiNamespace: 'Several namespaces',
};

type Chosen = Partial<
  Omit<OperatorInstallRequest, 'package' | 'targetNamespaces'>
> & { targets?: string };

/** Fills in what the user has not chosen, or what no longer fits. */
function requestOf(found: OperatorPackageDetail, chosen: Chosen) {
  const { name, catalog, catalogNamespace, channels, namespaces } = found;
  const channel =
    channels.find(
      each => each.name === (chosen.channel ?? found.defaultChannel),
    ) ?? channels[0];
  const { version } =
    channel.versions.find(each => each.version === chosen.version) ??
    channel.versions[0];
  const mode =
    channel.modes.find(each => each === chosen.mode) ??
    channel.modes[0] ??
    'AllNamespaces';
  const shared = namespaces.filter(
    each => mode === 'AllNamespaces' && each.mode === mode,
  );
  const home =
    shared.find(each => /^(openshift-)?operators$/.test(each.name)) ??
    shared.at(0);
  const only = namespaces.length === 1 ? namespaces[0].name : '';
  const request: OperatorInstallRequest = {
    package: { name, catalog, catalogNamespace },
    channel: channel.name,
    version,
    mode,
    namespace: (
      chosen.namespace ??
      found.suggestedNamespace ??
      home?.name ??
      only
    ).trim(),
    targetNamespaces: ['SingleNamespace', 'MultiNamespace'].includes(mode)
      ? (chosen.targets ?? '').split(/[\s,]+/).filter(Boolean)
      : undefined,
    approval: chosen.approval ?? 'Automatic',
  };
  return { request, channel };
}

export function InstallForm({ found }: { found: OperatorPackageDetail }) {
  const berth = useBerth();
  const cluster = useCluster();
  const pages = usePages();
  const navigate = useNavigate();
  const [chosen, setChosen] = useState<Chosen>({});
  const choose = (change: Chosen) => setChosen({ ...chosen, ...change });
  const { request, channel } = requestOf(found, chosen);

  const input = { cluster, body: request };
  const asked = JSON.stringify(request);
  const preview = usePreview(request.namespace ? request : undefined, () =>
    berth.dryRun('installOperator', input),
  );
  const [failure, setFailure] = useState<{ of: string; error: Error }>();
  const error = failure?.of === asked ? failure.error : preview.error;
  const reply = preview.isStale || error ? undefined : preview.value;
  // Nothing is installed before its warnings have been shown.
  const isChecked = Boolean(reply ?? error);

  const inFlight = useRef(false);
  const install = async (event: FormEvent) => {
    event.preventDefault();
    if (inFlight.current || !isChecked) return;
    inFlight.current = true;
    try {
      await berth.call('installOperator', input);
      navigate(
        pages.operator({ namespace: request.namespace, name: found.name }),
      );
    } catch (caught) {
      setFailure({ of: asked, error: caught as Error });
      inFlight.current = false;
    }
  };

  return (
    <form noValidate onSubmit={install} style={{ paddingTop: 8 }}>
      <Stack>
        <Choice
          label="Channel"
          value={channel.name}
          options={found.channels.map(({ name, deprecation }) => [
            name,
            deprecation ? `${name} (deprecated)` : name,
          ])}
          onChange={next => choose({ channel: next, version: undefined })}
        />
        <Choice
          label="Version"
          value={request.version!}
          options={channel.versions.map(({ version }, index) => [
            version,
            index === 0 ? `${version} (latest)` : version,
          ])}
          onChange={version => choose({ version })}
        />
        <Choice
          label="Install mode"
          value={request.mode}
          options={channel.modes.map(mode => [mode, MODES[mode]])}
          help="Where its kinds can be used."
          onChange={mode => choose({ mode })}
        />
        <Autocomplete
          id="install-namespace"
          freeSolo
          openOnFocus
          disableClearable
          size="small"
          options={found.namespaces.map(({ name }) => name)}
          inputValue={chosen.namespace ?? request.namespace}
          onInputChange={(event, namespace) => event && choose({ namespace })}
          renderInput={params => (
            <TextField
              {...params}
              required
              variant="outlined"
              label="Namespace"
              helperText="Where the operator itself runs. A new name creates the namespace."
              InputLabelProps={{ ...params.InputLabelProps, shrink: true }}
            />
          )}
        />
        {request.targetNamespaces && (
          <TextBox
            required
            label="Target namespaces"
            helperText="With commas between."
            value={chosen.targets ?? ''}
            onChange={targets => choose({ targets })}
          />
        )}
        <Choice
          label="Approval"
          value={reply?.approval ?? request.approval!}
          options={APPROVALS}
          help={NO_ROLLBACK}
          onChange={approval => choose({ approval })}
        />
        {error && <Alert severity="error">{error.message}</Alert>}
        {reply?.warnings.map(warning => (
          <Alert key={warning} severity="warning">
            {warning}
          </Alert>
        ))}
        {reply && (
          <Prose>
            This creates{' '}
            {reply.objects
              .map(
                ({ kind, name, labels }) =>
                  `${kind} ${name}${labels ? ` (${formatPairs(labels)})` : ''}`,
              )
              .join(', ')}
            .
          </Prose>
        )}
        <div>
          <MainButton type="submit" disabled={!isChecked}>
            Install
          </MainButton>
        </div>
      </Stack>
    </form>
  );
}
