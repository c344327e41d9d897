/** Formats as 1:02.3, or 1:01:02.3 from one hour. */
export function formatTime(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const minutes = Math.floor(tenths / 600);
  const remainder = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  return minutes < 60
    ? `${minutes}:${remainder}`
    : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${remainder}`;
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatPercent(fraction: number): string {
  return `${100 * fraction}%`;
}

export function formatError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function getFileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
