// Starts the built command and a headless browser for a test file.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import type { Point, Size } from "../page/types";

export const PROJECT_DIRECTORY = resolve(import.meta.dirname, "../../../..");

const LAUNCHER = process.env.FEWCLICKS ?? join(PROJECT_DIRECTORY, "target/fewclicks/bin/fewclicks");

/** The cache of the Java tests, so that the demo set and the pretrained models are fetched once. */
const ENVIRONMENT = { FEWCLICKS_CACHE: join(PROJECT_DIRECTORY, "target/test-cache"), ...process.env };

const LAPTOP_SIZE = { width: 1366, height: 768 };
const ACTION_TIMEOUT_MILLISECONDS = 60_000;

export type Harness = {
  directory: string;
  /** Runs `fewclicks label` until the test file ends, and returns the address that it prints. */
  startServer: (...options: string[]) => Promise<string>;
  /** Opens a tab until the test ends. A script error, or a request to another origin, fails the test. */
  openPage: (address: string) => Promise<Page>;
};

export function createHarness(): Harness {
  const directory = mkdtempSync(join(tmpdir(), "fewclicks-page-"));
  const stopCallbacks: (() => Promise<unknown>)[] = [];
  const pageErrors: string[] = [];
  let browser: Browser;

  beforeAll(async () => {
    const executablePath =
      process.env.CHROMIUM || execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(pageErrors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), ...stopCallbacks.map((stop) => stop())]);
    rmSync(directory, { recursive: true });
  });

  return {
    directory,
    async startServer(...options) {
      const server = spawn(LAUNCHER, ["label", ...options], {
        cwd: directory,
        env: ENVIRONMENT,
        stdio: ["ignore", "pipe", "inherit"],
      });
      const exit = once(server, "exit");
      stopCallbacks.push(() => (server.kill() ? exit : Promise.resolve()));
      for await (const line of createInterface(server.stdout)) {
        return line;
      }
      throw new Error("the server exited without printing its address");
    },
    async openPage(address) {
      const page = await browser.newPage({ viewport: LAPTOP_SIZE });
      page.setDefaultTimeout(ACTION_TIMEOUT_MILLISECONDS);
      page.on("pageerror", (error) => pageErrors.push(String(error.stack)));
      page.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(address).origin) {
          pageErrors.push(`requested ${request.url()}`);
        }
      });
      await page.goto(address);
      await page.locator("canvas[data-frame]").waitFor();
      return page;
    },
  };
}

export function runCommand(directory: string, ...commandArguments: string[]): string {
  return execFileSync(LAUNCHER, commandArguments, { cwd: directory, env: ENVIRONMENT, encoding: "utf8" });
}

/** Reads a CSV file that has no quoted cells. */
export function readRows(file: string): Record<string, string>[] {
  const [columns = [], ...rows] = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? ""])));
}

export async function addClass(page: Page, label: string): Promise<void> {
  if (!(await page.getByLabel("Class name").isVisible())) {
    await page.keyboard.press("c");
  }
  await page.getByLabel("Class name").fill(label);
  await page.keyboard.press("Enter");
  await page.locator(".classes").getByTitle(label).waitFor();
  await waitUntilSaved(page);
}

export async function showFrame(page: Page, video: string, frame: number): Promise<void> {
  await page.locator(".videos").getByTitle(video, { exact: true }).click();
  await page.getByRole("img", { name: video, exact: true }).waitFor();
  await page.keyboard.press("g");
  await page.keyboard.type(`${frame}\n`);
  await page.locator(`canvas[data-frame="${frame}"]`).waitFor();
}

/** The position on screen of `point` in a video of `size`. */
export async function toScreenPoint(page: Page, size: Size, point: Point): Promise<[number, number]> {
  const bounds = await page.locator("canvas").boundingBox();
  if (!bounds) {
    throw new Error("no frame is shown");
  }
  return [bounds.x + (bounds.width * point.x) / size.width, bounds.y + (bounds.height * point.y) / size.height];
}

export async function dragPointer(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

export async function waitUntilSaved(page: Page): Promise<void> {
  await page
    .locator(".save-state")
    .getByText(/Saved to|Labels go to/)
    .waitFor();
}
