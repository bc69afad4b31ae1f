import { useCallback, type ComponentType } from 'react';
import { Route, Routes, useLocation, useSearchParams } from 'react-router-dom';
import { Content, Header, LinkButton, Page } from '@backstage/core-components';
import Box from '@material-ui/core/Box';
import MenuItem from '@material-ui/core/MenuItem';
import TextField from '@material-ui/core/TextField';
import type { ItemList, SelfServiceCluster } from '@berth/plugin-berth-common';
import { useBackend } from '../api/useBackend';
import { once, useLoaded } from '../api/useLoaded';
import { Notice } from './Notice';
import { WhenLoaded } from './WhenLoaded';

export interface SelfServicePageProps {
  title: string;
  subtitle: string;
  createLabel: string;
  List: ComponentType<{ cluster: string }>;
  Form: ComponentType<{ cluster: string }>;
}

/** A list with a form at `new`, both for the cluster that the URL names. */
export function SelfServicePage({
  title,
  subtitle,
  ...views
}: SelfServicePageProps) {
  const backend = useBackend();
  const clusters = useLoaded(
    useCallback(
      () => backend.get<ItemList<SelfServiceCluster>>('/self-service/clusters'),
      [backend],
    ),
    once,
  );
  return (
    <Page themeId="tool">
      <Header title={title} subtitle={subtitle} />
      <Content>
        <WhenLoaded loaded={clusters}>
          {({ items }) => <ClusterViews clusters={items} {...views} />}
        </WhenLoaded>
      </Content>
    </Page>
  );
}

function ClusterViews({
  clusters,
  createLabel,
  List,
  Form,
}: { clusters: SelfServiceCluster[] } & Omit<
  SelfServicePageProps,
  'title' | 'subtitle'
>) {
  const [query, setQuery] = useSearchParams();
  const { search } = useLocation();
  if (clusters.length === 0) {
    return (
      <Notice severity="info" title="No cluster offers self-service">
        An administrator switches it on with{' '}
        <code>berth.clusters.&lt;name&gt;.selfService</code>.
      </Notice>
    );
  }
  const { name: cluster } =
    clusters.find(({ name }) => name === query.get('cluster')) ?? clusters[0];
  const list = (
    <>
      <Box mb={2}>
        <LinkButton to={`new${search}`} variant="contained" color="primary">
          {createLabel}
        </LinkButton>
      </Box>
      <List cluster={cluster} />
    </>
  );
  return (
    <>
      {clusters.length > 1 && (
        <Box mb={2}>
          <TextField
            select
            id="cluster"
            label="Cluster"
            value={cluster}
            onChange={event => setQuery({ cluster: event.target.value })}
          >
            {clusters.map(({ name, title }) => (
              <MenuItem key={name} value={name}>
                {title ?? name}
              </MenuItem>
            ))}
          </TextField>
        </Box>
      )}
      <Routes>
        <Route index element={list} />
        <Route path="new" element={<Form cluster={cluster} />} />
      </Routes>
    </>
  );
}
