/** The pause that a Retry-After header asks for, in seconds or as a date. Undefined when it holds neither. */
export function retryMilliseconds(retryAfter: string | null, now: number): number | undefined {
  const isSeconds = /^\d+(\.\d+)?$/.test(retryAfter ?? "");
  // HTTP's asctime form names no zone, and Date.parse would take it as local time.
  const date = (retryAfter ?? "").replace(/:\d\d \d{4}$/, "$& GMT");
  const milliseconds = isSeconds ? Number(retryAfter) * 1000 : Date.parse(date) - now;
  return Number.isNaN(milliseconds) ? undefined : Math.max(milliseconds, 0);
}
