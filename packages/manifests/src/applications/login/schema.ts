import { Type } from '@sinclair/typebox';
import {
  Count,
  Flag,
  OneOf,
  Struct,
  Text,
  TextList,
} from '../../core/schema/building-blocks';

const path = Text(undefined, { pattern: '^/.*$' });

const RequestAuthentication = Struct({
  required: { enabled: Flag() },
  optional: {
    secretName: Text(),
    forwardJwt: Flag(),
    tokenLocation: OneOf(['header', 'cookie']),
    outputClaimToHeaders: Type.Array(
      Struct({
        required: {
          header: Text(undefined, { pattern: '^[a-zA-Z0-9-]{1,64}$' }),
          claim: Text(undefined, { pattern: '^[a-zA-Z0-9._-]{1,128}$' }),
        },
      }),
      { maxItems: 10 },
    ),
    paths: Type.Array(Type.String(), { maxItems: 50 }),
    ignorePaths: Type.Array(Type.String(), { maxItems: 50 }),
  },
});

const common = {
  clientName: Text(),
  requestAuthentication: RequestAuthentication,
};

/** The CRD admits anything in these two fields, so that none that is stored loses data. */
export const LOGINS = {
  idporten: Struct({
    required: { enabled: Flag() },
    optional: {
      ...common,
      accessTokenLifetime: Count('', { minimum: 1, maximum: 3600 }),
      sessionLifetime: Count('', { minimum: 3600, maximum: 7200 }),
      clientURI: Text(),
      integrationType: OneOf(['krr', 'idporten', 'api_klient']),
      scopes: TextList(),
      redirectPath: path,
      frontchannelLogoutPath: path,
      postLogoutRedirectPath: path,
      postLogoutRedirectURIs: TextList(),
    },
  }),
  maskinporten: Struct({
    required: { enabled: Flag() },
    optional: {
      ...common,
      scopes: Struct({ additionalProperties: true }),
    },
  }),
};

export type Provider = keyof typeof LOGINS;
export type Logins = { [P in Provider]?: (typeof LOGINS)[P]['static'] };
export type TokenCheck = typeof RequestAuthentication.static;
