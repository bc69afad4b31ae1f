import type {
  HttpAuthService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { InputError, NotAllowedError } from '@backstage/errors';
import {
  AuthorizeResult,
  type BasicPermission,
} from '@backstage/plugin-permission-common';
import type { Request } from 'express';
import { AccessReviews } from './AccessReviews';
import { Caller } from './Caller';

/** The gate of every route but the generator. */
export class Access {
  private readonly reviews = new AccessReviews();

  constructor(
    private readonly services: {
      httpAuth: HttpAuthService;
      permissions: PermissionsService;
      userInfo: UserInfoService;
    },
  ) {}

  /** Throws unless the request is signed in and the permission policy allows it. */
  async admit(request: Request, permission: BasicPermission): Promise<Caller> {
    const { httpAuth, permissions, userInfo } = this.services;
    const credentials = await httpAuth.credentials(request, {
      allow: ['user', 'service'],
    });
    if (
      Object.keys(request.headers).some(header =>
        header.startsWith('impersonate-'),
      )
    ) {
      throw new InputError(
        'Impersonate-* headers are not accepted: Berth acts as the user who is signed in',
      );
    }
    const [{ result }] = await permissions.authorize([{ permission }], {
      credentials,
    });
    if (result !== AuthorizeResult.ALLOW) {
      throw new NotAllowedError(
        `You lack the permission ${permission.name}; ask an administrator of the portal`,
      );
    }
    const user =
      credentials.principal.type === 'user'
        ? await userInfo.getUserInfo(credentials)
        : undefined;
    return new Caller(credentials, user, this.reviews);
  }
}
