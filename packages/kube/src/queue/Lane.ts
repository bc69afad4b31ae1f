/** Keys that wait. Their tenants take turns, and each tenant's keys keep their order. */
export class Lane {
  size = 0;
  private readonly tenants = new Map<string, Set<string>>();

  constructor(private readonly tenantOf: (key: string) => string) {}

  has(key: string): boolean {
    return this.tenants.get(this.tenantOf(key))?.has(key) ?? false;
  }

  add(key: string): void {
    if (this.has(key)) return;
    const tenant = this.tenantOf(key);
    this.tenants.set(tenant, (this.tenants.get(tenant) ?? new Set()).add(key));
    this.size++;
  }

  delete(key: string): void {
    const tenant = this.tenantOf(key);
    const keys = this.tenants.get(tenant);
    if (!keys?.delete(key)) return;
    if (keys.size === 0) this.tenants.delete(tenant);
    this.size--;
  }

  clear(): void {
    this.tenants.clear();
    this.size = 0;
  }

  /** Removes the first key of the first tenant that has room, and sends that tenant to the back. */
  take(hasRoom: (tenant: string) => boolean): string | undefined {
    for (const [tenant, keys] of this.tenants) {
      if (!hasRoom(tenant)) continue;
      const [key] = keys;
      this.tenants.delete(tenant);
      this.tenants.set(tenant, keys);
      this.delete(key);
      return key;
    }
    return undefined;
  }
}
