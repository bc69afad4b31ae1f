import { useState } from 'react';
import {
  Content,
  ErrorPanel,
  Header,
  InfoCard,
  Page,
  ProxiedSignInPage,
} from '@backstage/core-components';
import type { SignInPageProps } from '@backstage/plugin-app-react';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import List from '@material-ui/core/List';
import ListItem from '@material-ui/core/ListItem';
import ListItemText from '@material-ui/core/ListItemText';
import Typography from '@material-ui/core/Typography';
import { demoUser } from './demoUser';

const USERS = {
  'platform-admin': 'Creates projects, and may read the whole cluster',
  'shop-dev': 'Deploys to the shop project',
  'shop-viewer': 'Sees the shop project, and cannot change it',
  'billing-dev': 'Deploys to the billing project',
};

export function DemoSignInPage(props: SignInPageProps) {
  const [user, setUser] = useState(demoUser.get);
  if (user)
    return (
      <ProxiedSignInPage
        {...props}
        provider="demo"
        headers={{ 'X-Demo-User': user }}
        ErrorComponent={SignInFailed}
      />
    );

  const choose = (name: string) => {
    demoUser.set(name);
    setUser(name);
  };
  return (
    <Page themeId="tool">
      <Header title="Berth" subtitle="Demo portal" />
      <Content>
        <Box maxWidth={560}>
          <InfoCard title="Sign in as a sample user">
            <List component="div">
              {Object.entries(USERS).map(([name, role]) => (
                <ListItem key={name} button onClick={() => choose(name)}>
                  <ListItemText primary={name} secondary={role} />
                </ListItem>
              ))}
            </List>
            <Typography variant="body2" color="textSecondary">
              The local cluster has a real Kubernetes control plane. Its node
              and its third-party CRDs are stand-ins, so no container runs.
            </Typography>
          </InfoCard>
        </Box>
      </Content>
    </Page>
  );
}

function SignInFailed({ error }: { error?: Error }) {
  return (
    <Box p={3}>
      {error && <ErrorPanel title="Cannot sign in" error={error} />}
      <Button onClick={demoUser.forget}>Choose another user</Button>
    </Box>
  );
}
