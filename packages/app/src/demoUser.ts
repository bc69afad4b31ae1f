const KEY = 'berth-demo-user';

/** The sample user that this browser has chosen. */
export const demoUser = {
  get: () => localStorage.getItem(KEY) ?? undefined,
  set: (name: string) => localStorage.setItem(KEY, name),
  /** Returns to the sign-in page. */
  forget() {
    localStorage.removeItem(KEY);
    window.location.reload();
  },
};
