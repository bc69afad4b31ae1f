import type {
  BackstageCredentials,
  BackstageUserInfo,
  HttpAuthService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { InputError, NotAllowedError } from '@backstage/errors';
import {
  AuthorizeResult,
  type AuthorizePermissionRequest,
  type BasicPermission,
  type Permission,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import type { Request } from 'express';
import { callerKey, Recent } from '../caching/Recent';
import { Caller } from './Caller';

/** The gate of every route but the generator. */
export class Access {
  private readonly readDecisions = new Recent<boolean>();
  private readonly readers = new Recent<BackstageUserInfo>();

  constructor(
    private readonly services: {
      httpAuth: HttpAuthService;
      permissions: PermissionsService;
      userInfo: UserInfoService;
    },
  ) {}

  /** Throws unless the request is signed in and the permission policy allows it. */
  async admit(request: Request, permission?: BasicPermission): Promise<Caller> {
    const credentials = await this.services.httpAuth.credentials(request, {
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
    if (permission) await this.require(credentials, permission);
    return this.callerOf(credentials, {
      afresh: permission && !isRead(permission),
    });
  }

  async require(
    credentials: BackstageCredentials,
    permission: Permission,
    resourceRef?: string,
  ): Promise<void> {
    if (await this.permits(credentials, permission, resourceRef)) return;
    throw new NotAllowedError(
      `You lack the permission ${permission.name}${resourceRef ? ` on ${resourceRef}` : ''}; ask an administrator of the portal`,
    );
  }

  /** A decision on reading is reused for some seconds. Any other is made afresh. */
  permits(
    credentials: BackstageCredentials,
    permission: Permission,
    resourceRef?: string,
  ): Promise<boolean> {
    return isRead(permission)
      ? this.permitsReading(credentials, permission, resourceRef)
      : this.authorize(credentials, permission, resourceRef);
  }

  /** Reuses the decision whatever the permission, for a caller who will only be shown what is in the cache. */
  permitsReading(
    credentials: BackstageCredentials,
    permission: Permission,
    resourceRef?: string,
  ): Promise<boolean> {
    return this.readDecisions.get(
      `${permission.name} ${resourceRef} ${callerKey(credentials)}`,
      () => this.authorize(credentials, permission, resourceRef),
    );
  }

  /** Whether the policy lets the caller read every such resource, on no condition. */
  permitsEvery(
    credentials: BackstageCredentials,
    permission: ResourcePermission,
  ): Promise<boolean> {
    return this.readDecisions.get(
      `every ${permission.name} ${callerKey(credentials)}`,
      async () => {
        const [{ result }] =
          await this.services.permissions.authorizeConditional(
            [{ permission }],
            { credentials },
          );
        return result === AuthorizeResult.ALLOW;
      },
    );
  }

  /** Checks no permission. */
  async callerOf(
    credentials: BackstageCredentials,
    { afresh = false } = {},
  ): Promise<Caller> {
    if ((credentials.principal as { type: string }).type !== 'user')
      return new Caller(credentials, undefined);
    const ask = () => this.services.userInfo.getUserInfo(credentials);
    return new Caller(
      credentials,
      await (afresh ? ask() : this.readers.get(callerKey(credentials), ask)),
    );
  }

  private async authorize(
    credentials: BackstageCredentials,
    permission: Permission,
    resourceRef?: string,
  ): Promise<boolean> {
    const [{ result }] = await this.services.permissions.authorize(
      [{ permission, resourceRef } as AuthorizePermissionRequest],
      { credentials },
    );
    return result === AuthorizeResult.ALLOW;
  }
}

function isRead(permission: Permission): boolean {
  return permission.attributes.action === 'read';
}
