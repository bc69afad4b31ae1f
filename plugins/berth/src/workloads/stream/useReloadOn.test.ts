import { act, renderHook } from '@testing-library/react';
import { useReloadOn } from './useReloadOn';

it('reloads at once, and once more for all the changes that came meanwhile', async () => {
  jest.useFakeTimers();
  const reload = jest.fn(async () => {});
  const { rerender } = renderHook(changes => useReloadOn(changes, reload), {
    initialProps: 0,
  });
  expect(reload).toHaveBeenCalledTimes(0);
  for (const changes of [1, 2, 3]) rerender(changes);
  expect(reload).toHaveBeenCalledTimes(1);
  for (let round = 0; round < 3; round++)
    await act(() => jest.runAllTimersAsync());
  expect(reload).toHaveBeenCalledTimes(2);
});
