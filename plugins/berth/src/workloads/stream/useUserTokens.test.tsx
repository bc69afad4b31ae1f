import {
  discoveryApiRef,
  fetchApiRef,
  googleAuthApiRef,
  microsoftAuthApiRef,
  oktaAuthApiRef,
} from '@backstage/core-plugin-api';
import { TestApiProvider } from '@backstage/frontend-test-utils';
import { act, renderHook, waitFor } from '@testing-library/react';
import { useUserTokens } from './useUserTokens';

const items = [
  { name: 'own', authProvider: 'serviceAccount' },
  { name: 'gke', authProvider: 'google' },
  { name: 'aks', authProvider: 'aks' },
  { name: 'okta', authProvider: 'oidc', oidcTokenProvider: 'okta' },
  { name: 'odd', authProvider: 'oidc', oidcTokenProvider: 'unheard-of' },
];

function renderTokens(clusters, { google, microsoft, okta }) {
  const apis = [
    [discoveryApiRef, { getBaseUrl: async () => '' }],
    [
      fetchApiRef,
      { fetch: async () => ({ ok: true, json: async () => ({ items }) }) },
    ],
    [googleAuthApiRef, { getAccessToken: google }],
    [microsoftAuthApiRef, { getAccessToken: microsoft }],
    [oktaAuthApiRef, { getIdToken: okta }],
  ];
  return renderHook(() => useUserTokens(clusters), {
    wrapper: ({ children }) => (
      <TestApiProvider apis={apis}>{children}</TestApiProvider>
    ),
  }).result;
}

const signedIn = {
  google: async scope => `google ${scope}`,
  microsoft: async scope => `microsoft ${scope}`,
  okta: async () => 'okta id',
};

it("gives each cluster its provider's token and no other", async () => {
  const tokens = renderTokens(['own', 'gke', 'aks', 'okta'], signedIn);
  await waitFor(() =>
    expect(tokens.current.auth).toEqual({
      google: 'google https://www.googleapis.com/auth/cloud-platform.read-only',
      aks: 'microsoft 6dae42f8-4368-4678-94ff-3960e28e3630/user.read',
      oidc: { okta: 'okta id' },
    }),
  );
  expect(tokens.current.headersFor('okta')).toEqual({
    'Backstage-Kubernetes-Authorization-oidc-okta': 'okta id',
  });
  expect(tokens.current.headersFor('own')).toEqual({});
});

it('takes no token for a cluster that was not searched, and waits for no provider', async () => {
  const tokens = renderTokens(['aks', 'okta', 'odd'], {
    ...signedIn,
    microsoft: () => new Promise(() => {}),
  });
  await waitFor(() =>
    expect(tokens.current.auth).toEqual({ oidc: { okta: 'okta id' } }),
  );
  expect(tokens.current.signInFor('aks')).toMatchObject({ checking: true });
  expect(tokens.current.signInFor('odd')).toEqual({
    title: 'unheard-of',
    checking: false,
  });
});

it('prompts only on request, and can try again after a refusal', async () => {
  const prompts = [
    () => Promise.reject(new Error('The popup was closed')),
    () => 'okta id',
  ];
  const tokens = renderTokens(['okta'], {
    okta: async ({ optional }) => (optional ? '' : prompts.shift()()),
  });
  const signIn = () => tokens.current.signInFor('okta');
  await waitFor(() => expect(signIn()).toMatchObject({ checking: false }));
  await act(async () => signIn().start());
  expect(signIn().failure).toBe('The popup was closed');
  await act(async () => signIn().start());
  expect(signIn()).toBeUndefined();
  expect(tokens.current.auth).toEqual({ oidc: { okta: 'okta id' } });
});
