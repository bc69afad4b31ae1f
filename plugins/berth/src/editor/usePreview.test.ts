import { BerthError } from '@berth/plugin-berth-common';
import { act, renderHook } from '@testing-library/react';
import { usePreview } from './usePreview';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

const after = ms => act(() => jest.advanceTimersByTimeAsync(ms));

it.each([
  [429, { value: 'fits', isStale: false }],
  [400, { error: { status: 400 } }],
])('shows a %i, and asks again only at a limit', async (status, later) => {
  const preview = jest
    .fn()
    .mockRejectedValueOnce(new BerthError('Refused', status))
    .mockResolvedValue('fits');
  const { result } = renderHook(() => usePreview({ name: 'web' }, preview));
  await after(500);
  expect(result.current.error.message).toBe('Refused');
  await after(5_000);
  expect(result.current).toMatchObject(later);
});
