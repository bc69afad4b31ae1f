/** The reply of a list that takes `search`, `offset` and `limit`. @public */
export interface ItemPage<T> {
  items: T[];
  /** How many match the search, on all pages. */
  total: number;
}
