import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { formatCount } from "../page/format";
import { addClass, createHarness, readRows, runCommand, showFrame, toScreenPoint, waitUntilSaved } from "./harness";

const DEMO_SIZE = { width: 240, height: 180 };
const CLASS_COUNT = 2;
const LABELED_VIDEOS_PER_CLASS = 3;
const TRAINING_TIMEOUT = { timeout: 800_000 };

const { directory, startServer, openPage } = createHarness();

async function downloadFile(page: Page, buttonName: string): Promise<string> {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: buttonName }).click(),
  ]);
  const file = join(directory, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** Fails at once, with its message, if the training does. */
async function waitForModel(page: Page, labelCount: number): Promise<void> {
  const text = `It was trained on ${formatCount(labelCount, "label")}. That is all of them.`;
  await page.getByText(text).or(page.getByRole("alert")).first().waitFor(TRAINING_TIMEOUT);
  expect(await page.getByRole("alert").allTextContents()).toEqual([]);
  await page
    .getByRole("heading", { name: /^(Training|Finding events)/ })
    .waitFor({ state: "detached", ...TRAINING_TIMEOUT });
}

/** Cancels the update of the actor detector that follows, which takes minutes. */
async function retrainModel(page: Page, labelCount: number): Promise<void> {
  await page.keyboard.press("m");
  await page.keyboard.press("t");
  await waitForModel(page, labelCount);
  await page.getByRole("heading", { name: "Updating the actor detector" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Videos prepared").waitFor();
}

test("from the demo to a trained model and exported events, in the page alone", async () => {
  // The demo's own clicks stand in for the user's eyes. One more video of each class is left for the model to search.
  runCommand(directory, "demo", "try");
  const firstClicks = readRows(join(directory, "try/clicks.csv")).filter(({ track }) => track === "0");
  const clicksByClass = [...Map.groupBy(firstClicks, (row) => row.label ?? "")].slice(0, CLASS_COUNT);
  const usedClicks = clicksByClass.flatMap(([, clicks]) => clicks.slice(0, LABELED_VIDEOS_PER_CLASS + 1));
  for (const file of readdirSync(join(directory, "try/footage"))) {
    if (!usedClicks.some(({ video }) => file === `${video}.mp4`)) {
      rmSync(join(directory, "try/footage", file));
    }
  }
  const labelFile = join(directory, "try/labels.csv");
  const page = await openPage(await startServer("--videos", "try/footage", "--labels", "try/labels.csv"));

  const labeledClicks = clicksByClass.flatMap(([, clicks]) => clicks.slice(0, LABELED_VIDEOS_PER_CLASS));
  const clickOnActions = async (clicks: Record<string, string>[]) => {
    for (const { video = "", label, frame, x, y } of clicks) {
      await showFrame(page, video, Number(frame));
      await page.keyboard.press(String(1 + clicksByClass.findIndex(([name]) => name === label)));
      await page.mouse.click(...(await toScreenPoint(page, DEMO_SIZE, { x: Number(x), y: Number(y) })));
      await waitUntilSaved(page);
    }
  };

  // A model of one label has no validation, so only one network is trained.
  await page.getByText("Start by naming an action").waitFor();
  for (const [label] of clicksByClass) {
    await addClass(page, label);
  }
  await clickOnActions(labeledClicks.slice(0, 1));
  await page.locator(".box.estimated").waitFor();
  await page.keyboard.press("t");
  await waitForModel(page, 1);
  await page.getByText("too few labels to hold some out").waitFor();

  await page.keyboard.press("l");
  await clickOnActions(labeledClicks.slice(1));
  const labelCount = labeledClicks.length;
  expect(readRows(labelFile)).toHaveLength(labelCount);
  await retrainModel(page, labelCount);
  await page.getByText("Its actor detector is from an earlier training, on 1 label.").waitFor();
  expect(await page.locator(".report tbody td:nth-child(2)").allTextContents()).toEqual(
    clicksByClass.map(() => String(LABELED_VIDEOS_PER_CLASS)),
  );

  await page.keyboard.press("r");
  await page.locator(".clip canvas[data-frame]").waitFor();
  while (!(await page.getByRole("button", { name: "Reject" }).isVisible())) {
    await page.keyboard.press("ArrowRight");
  }
  await page.locator(".clip .box").waitFor();
  for (const [key, expectedLabel] of [
    ["a", await page.locator(".question h2 .class-name").textContent()],
    ["2", clicksByClass[1]?.[0]],
  ]) {
    await page.locator(".clip canvas[data-frame]").waitFor();
    const before = readRows(labelFile).filter(({ label }) => label === expectedLabel).length;
    await page.keyboard.press(key ?? "");
    await expect
      .poll(() => readRows(labelFile).filter(({ label }) => label === expectedLabel))
      .toHaveLength(before + 1);
    await page.keyboard.press("Control+z");
    await page.getByText("0 answered").waitFor();
    expect(readRows(labelFile)).toHaveLength(labelCount);
  }
  await page.locator(".clip canvas[data-frame]").waitFor();
  await page.keyboard.press("x");
  await expect.poll(() => readRows(labelFile).map((row) => row.status)).toContain("rejected");

  await page.keyboard.press("m");
  await page.getByText("It has not seen 1 later change.").waitFor();
  await retrainModel(page, labelCount + 1);

  await page.keyboard.press("e");
  const events = readRows(await downloadFile(page, "Export events as CSV"));
  await page.getByText(`${events.length} events in ${usedClicks.length} videos`).waitFor();
  const foundClicks = usedClicks.filter((click) =>
    events.some(
      (event) =>
        event.video === click.video &&
        event.label === click.label &&
        Number(event.start_frame) <= Number(click.frame) &&
        Number(click.frame) <= Number(event.end_frame),
    ),
  );
  expect(foundClicks.length).toBeGreaterThanOrEqual(labelCount - 1);

  const model = await downloadFile(page, "Download the model");
  runCommand(directory, "detect", "--videos", "try/footage", "--model", model, "--events", "detected.csv");
  const describeEvent = ({ video, label }: Record<string, string>) => `${video} ${label}`;
  expect(readRows(join(directory, "detected.csv")).map(describeEvent)).toEqual(events.map(describeEvent));
});
