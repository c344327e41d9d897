import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import type { Page } from "playwright-core";
import { afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import type { Point, Size } from "../page/types";
import {
  addClass,
  createHarness,
  dragPointer,
  PROJECT_DIRECTORY,
  readRows,
  showFrame,
  toScreenPoint,
  waitUntilSaved,
} from "./harness";

// Each video has four quadrants: red, green, blue, and a gray of 20 times the frame's index, which numbers it.
const VIDEOS = [
  { file: "turned-90.mp4", size: { width: 48, height: 64 }, grayPoint: { x: 37.5, y: 12.5 } },
  { file: "uneven-rate.mkv", size: { width: 64, height: 48 }, grayPoint: { x: 50.5, y: 38.5 } },
  { file: "b-frames.avi", size: { width: 64, height: 48 }, grayPoint: { x: 45.5, y: 33.5 } },
  { file: "dropped-frames.avi", size: { width: 64, height: 48 }, grayPoint: { x: 55.5, y: 40.5 } },
];
const SIZE = { width: 64, height: 48 };
const GRAY_STEP = 20;
const MARKUP = "<img src=x onerror=alert(1)> & #1?";

const { directory, startServer, openPage } = createHarness();
const labelFile = join(directory, "labels.csv");
let address: string;

beforeAll(async () => {
  const resources = join(PROJECT_DIRECTORY, "src/test/resources/org/fewclicks/video");
  mkdirSync(join(directory, "videos"));
  for (const { file } of VIDEOS) {
    copyFileSync(join(resources, file), join(directory, "videos", file));
  }
  copyFileSync(join(resources, "index-last.mp4"), join(directory, "videos", `z${MARKUP}.mp4`));
  writeFileSync(join(directory, "videos/text.mp4"), "not a video");
  address = await startServer("--videos", "videos", "--labels", "labels.csv", "--pretrained", "none");
});

/** Leaves an empty label file and no notices. */
afterEach(async () => {
  writeFileSync(labelFile, "");
  const { notices } = await (await fetch(`${address}api/status`)).json();
  for (const notice of notices) {
    await fetch(`${address}api/dismiss`, { method: "POST", body: JSON.stringify({ notice }) });
  }
  await fetch(`${address}api/discard-restorable`, { method: "POST" });
});

async function openWithClass(label: string, pageAddress = address): Promise<Page> {
  const page = await openPage(pageAddress);
  await addClass(page, label);
  return page;
}

async function clickOnFrame(page: Page, point: Point, size: Size = SIZE): Promise<void> {
  await page.mouse.click(...(await toScreenPoint(page, size, point)));
  await waitUntilSaved(page);
}

async function pressKeys(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
  await waitUntilSaved(page);
}

/** The frame's number, as the picture on screen shows it at `point`. */
async function readFrameNumber(page: Page, size: Size, point: Point): Promise<number> {
  const color = await page
    .locator("canvas")
    .evaluate(
      (canvas: HTMLCanvasElement, [x = 0, y = 0]) => [
        ...(canvas.getContext("2d")?.getImageData(x * canvas.width, y * canvas.height, 1, 1).data ?? []),
      ],
      [point.x / size.width, point.y / size.height],
    );
  const numbers = new Set(color.slice(0, 3).map((channel) => Math.round(channel / GRAY_STEP)));
  expect(numbers.size).toBe(1);
  return Math.max(...numbers);
}

test.each(VIDEOS)(
  "a click on a numbered frame of $file is stored on that frame and pixel",
  async ({ file, size, grayPoint }) => {
    const video = file.replace(/\..*/, "");
    const page = await openWithClass("wave");
    await showFrame(page, video, 9);
    expect(await readFrameNumber(page, size, grayPoint)).toBe(9);
    await clickOnFrame(page, grayPoint, size);
    await page.locator(".box.estimated").waitFor();

    await pressKeys(page, "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight");
    await page.locator('canvas[data-frame="5"]').waitFor();
    expect(await readFrameNumber(page, size, grayPoint)).toBe(5);
    await clickOnFrame(page, { x: 3.5, y: 20.5 }, size);

    expect(
      readRows(labelFile).map((row) => [
        row.video,
        row.label,
        Number(row.frame),
        Math.floor(Number(row.x)),
        Math.floor(Number(row.y)),
      ]),
    ).toEqual([
      [video, "wave", 9, Math.floor(grayPoint.x), Math.floor(grayPoint.y)],
      [video, "wave", 5, 3, 20],
    ]);
  },
);

test("a box, a time range and an empty range are each one gesture, and can be undone", async () => {
  const page = await openWithClass("wave");
  const toLanePoint = async (frame: number): Promise<[number, number]> => {
    const lane = await page.locator(".label-lane").boundingBox();
    return lane ? [lane.x + (lane.width * (frame + 0.5)) / 12, lane.y + 4] : [0, 0];
  };
  await showFrame(page, "b-frames", 4);
  await clickOnFrame(page, { x: 20, y: 20 });
  await dragPointer(
    page,
    await toScreenPoint(page, SIZE, { x: 30, y: 40 }),
    await toScreenPoint(page, SIZE, { x: 10, y: 5 }),
  );
  await page.getByText("click, box").waitFor();
  await dragPointer(page, await toLanePoint(2), await toLanePoint(6));
  await page.getByText("click, box, start and end").waitFor();
  await dragPointer(page, await toLanePoint(8), await toLanePoint(11));
  await pressKeys(page, "n");

  const instance = { label: "wave", track: "0", frame: "4", start_frame: "2", end_frame: "6" };
  expect(readRows(labelFile)).toMatchObject([
    { ...instance, x1: "10", y1: "5", x2: "30", y2: "40" },
    { ...instance, x: "20", y: "20" },
    { start_frame: "8", end_frame: "11", status: "empty" },
  ]);
  const complete = readFileSync(labelFile, "utf8");
  await pressKeys(page, "Control+z", "Control+z", "Control+z");
  expect(readFileSync(labelFile, "utf8")).toBe("video,frame,label,track,x,y\nb-frames,4,wave,0,20,20\n");
  await pressKeys(page, "Control+Shift+z", "Control+y", "Control+y");
  expect(readFileSync(labelFile, "utf8")).toBe(complete);
});

test("a range that is started while a click is being saved is kept", async () => {
  const page = await openWithClass("wave");
  await showFrame(page, "b-frames", 3);
  const { promise: isReleased, resolve: release } = Promise.withResolvers<void>();
  await page.route(/api\/edit/, (route) => isReleased.then(() => route.continue()));

  await page.keyboard.press("d");
  await page.keyboard.press("Enter");
  await page.keyboard.press("i");
  release();
  await page.locator(".entries").getByText("wave").waitFor();
  await waitUntilSaved(page);
  await pressKeys(page, "ArrowRight", "ArrowRight", "o");

  await expect.poll(() => readRows(labelFile)).toMatchObject([{ frame: "3", start_frame: "3", end_frame: "5" }]);
});

test("the keyboard alone labels, relabels and renames", async () => {
  const page = await openWithClass("wave");
  await addClass(page, "jump");
  await showFrame(page, "b-frames", 3);
  await pressKeys(
    page,
    "1",
    "d",
    "d",
    "w",
    "Enter",
    "i",
    "ArrowRight",
    "ArrowRight",
    "o",
    "Shift+Digit2",
    "f",
    "2",
    "F2",
  );
  await page.keyboard.type("hop\n");
  await page.locator(".entries").getByText("hop").waitFor();

  expect(readRows(labelFile)).toMatchObject([
    { label: "hop", frame: "3", x: "34", y: "23", start_frame: "3", end_frame: "5" },
    { video: "b-frames", status: "reviewed" },
    { video: "", label: "wave" },
  ]);
});

test("two tabs keep each other's labels, and each undoes only its own", async () => {
  const first = await openWithClass("wave");
  const second = await openPage(address);
  await clickOnFrame(first, { x: 10, y: 10 });
  await clickOnFrame(second, { x: 40, y: 40 });
  await expect.poll(() => first.locator(".entry").count()).toBe(2);

  await pressKeys(first, "Control+z");

  expect(readRows(labelFile)).toMatchObject([{ x: "40", y: "40" }]);
});

test("labels that another program removes are reported, and can be restored", async () => {
  const page = await openWithClass("wave");
  await clickOnFrame(page, { x: 10, y: 10 });
  writeFileSync(labelFile, "video,frame,label,x,y\nb-frames,7,wave,1,2\n");

  await page.getByText("Another program removed or changed 1 of the labels").waitFor();
  await page.getByRole("button", { name: "Restore" }).click();
  await waitUntilSaved(page);

  expect(readRows(labelFile)).toMatchObject([{ frame: "7" }, { frame: "0", x: "10" }]);
});

test("names stay text", async () => {
  const page = await openWithClass(MARKUP);
  await showFrame(page, `z${MARKUP}`, 2);
  await clickOnFrame(page, { x: 10, y: 10 });

  await expect.poll(() => page.locator(".caption").textContent()).toBe(MARKUP);
  expect(await page.locator("main img").count()).toBe(0);
  expect(readRows(labelFile)).toMatchObject([{ video: `z${MARKUP}`, label: MARKUP }]);
});

test("errors say what went wrong", async () => {
  const page = await openWithClass("wave");
  await page.keyboard.press("t");
  await expect.poll(() => page.getByRole("alert").textContent()).toContain("nothing to train on yet");

  await pressKeys(page, "Shift+N");
  await clickOnFrame(page, { x: 10, y: 10 });
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/Not saved: .* marked as empty/);

  await page.getByTitle("text", { exact: true }).click();
  await expect.poll(() => page.locator(".stage-error").textContent()).toContain("is not a video");
});

test("it works through a forwarded port", async () => {
  const forwarded = new URL(address);
  const serverPort = Number(forwarded.port);
  const forwarder = createServer((socket) =>
    pipeline(socket, connect(serverPort, "127.0.0.1"), socket, () => socket.destroy()),
  );
  await once(forwarder.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void forwarder.close());
  forwarded.host = `localhost:${(forwarder.address() as AddressInfo).port}`;

  await clickOnFrame(await openWithClass("wave", forwarded.href), { x: 10, y: 10 });

  expect(readRows(labelFile)).toMatchObject([{ label: "wave", x: "10" }]);
});
