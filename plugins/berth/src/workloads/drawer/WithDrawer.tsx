import type { Item } from '@berth/health';
import { useState, type ReactNode } from 'react';
import Drawer from '@material-ui/core/Drawer';
import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import Tab from '@material-ui/core/Tab';
import Typography from '@material-ui/core/Typography';
import CloseIcon from '@material-ui/icons/Close';
import { Notice } from '../../layout/Notice';
import { Muted } from '../../layout/Prose';
import { TabBar } from '../../layout/TabBar';
import type { ClusterView } from '../diagnosis/ClusterView';
import { addressOf, useAbilities, type ObjectApi } from '../ObjectApi';
import { SelectContext, type Selection } from '../Selection';
import { PodTerminal } from '../terminal/PodTerminal';
import { Actions } from './Actions';
import { Events } from './Events';
import { Logs } from './Logs';
import { Summary } from './Summary';
import { Yaml } from './Yaml';

const useStyles = makeStyles(theme => ({
  paper: { width: 'min(860px, 100vw)', padding: theme.spacing(2, 3) },
  close: { position: 'absolute', top: 8, right: 8 },
  name: { paddingRight: 40, margin: 0, overflowWrap: 'anywhere' },
  tabs: {
    flex: 'none',
    marginBottom: theme.spacing(2),
    borderBottom: `1px solid ${theme.palette.divider}`,
    '& button': { minWidth: 96 },
  },
  panel: {
    flex: 1,
    minHeight: 0,
    display: 'flex',
    flexDirection: 'column',
    overflowY: 'auto',
    '& dd span, & td span': { fontSize: 'inherit' },
  },
}));

/** Lets an object's name in `children` open its drawer. */
export function WithDrawer({
  views,
  api,
  children,
}: {
  views: ClusterView[];
  api: ObjectApi;
  children: ReactNode;
}) {
  const classes = useStyles();
  const [selection, select] = useState<Selection>();
  const onClose = () => select(undefined);
  const view = views.find(each => each.cluster.name === selection?.cluster);
  const item = selection && view?.inventory.get(selection.uid);
  const drawer = selection && (
    <Drawer
      open
      anchor="right"
      onClose={onClose}
      classes={{ paper: classes.paper }}
      PaperProps={{
        role: 'dialog',
        'aria-modal': true,
        'aria-label': item
          ? `${item.object.kind} ${item.object.metadata.name}`
          : 'Gone',
      }}
    >
      <IconButton
        aria-label="Close"
        className={classes.close}
        onClick={onClose}
      >
        <CloseIcon />
      </IconButton>
      {view && item ? (
        <ObjectDetails
          key={JSON.stringify(selection)}
          {...{ view, item, api, log: selection.log }}
        />
      ) : (
        <div className={classes.name}>
          <Notice severity="info" title="This object is gone">
            It was deleted, or you may no longer see it.
          </Notice>
        </div>
      )}
    </Drawer>
  );
  return (
    <SelectContext.Provider value={select}>
      {children}
      {drawer}
    </SelectContext.Provider>
  );
}

function ObjectDetails({
  view,
  item,
  api,
  log,
}: {
  view: ClusterView;
  item: Item;
  api: ObjectApi;
  log: Selection['log'];
}) {
  const classes = useStyles();
  const [chosenTab, setTab] = useState(log ? 'Logs' : 'Summary');
  const [hasTerminal, setHasTerminal] = useState(false);
  const address = addressOf(view.cluster.name, item);
  const abilities = useAbilities(api, address);
  const pods = view.inventory.podsOf(item);
  const tabs = [
    'Summary',
    'Events',
    'YAML',
    ...(pods.length ? ['Logs', 'Terminal'] : []),
  ];
  const tab = tabs.includes(chosenTab) ? chosenTab : tabs[0];
  return (
    <>
      <Muted>
        {item.object.kind} in{' '}
        {[view.title, address.namespace].filter(Boolean).join(' / ')}
      </Muted>
      <Typography variant="h5" component="h2" className={classes.name}>
        {address.name}
      </Typography>
      <Actions {...{ view, item, address, api, abilities }} />
      <div className={classes.tabs}>
        <TabBar
          value={tab}

          onChange={(_event, next) => {
            setTab(next);
            if (next === 'Terminal') setHasTerminal(true);
          }}
        >
          {tabs.map(name => (
            <Tab key={name} value={name} label={name} />
          ))}
        </TabBar>
      </div>
      <div role="tabpanel" aria-label={tab} className={classes.panel}>
        {tab === 'Summary' && <Summary view={view} item={item} />}
        {tab === 'Events' && <Events api={api} of={address} />}
        {tab === 'YAML' && <Yaml object={item.object} />}
        {tab === 'Logs' && (
          <Logs
            cluster={address.cluster}
            pods={pods}
            api={api}
            initial={log}
            ability={abilities.value?.readLogs}
          />
        )}
        {/* A look at another tab does not end the shell. */}
        <div
          className={classes.panel}
          style={tab === 'Terminal' ? undefined : { display: 'none' }}
        >
          {(tab === 'Terminal' || hasTerminal) && (
            <PodTerminal
              cluster={address.cluster}
              pods={pods}
              api={api}
              ability={abilities.value?.openTerminal}
            />
          )}
        </div>
      </div>
    </>
  );
}
