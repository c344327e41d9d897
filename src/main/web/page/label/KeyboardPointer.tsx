import { useState } from "preact/hooks";
import { useCommands } from "../commands";
import { clamp, createBox } from "../geometry";
import type { FramePlayer } from "../player/FramePlayer";
import { BoxOverlay, toPosition } from "../player/Stage";
import type { Box, Point } from "../types";

/** As fractions of the frame's longer side. */
const COARSE_STEP = 0.02;
const FINE_STEP = 0.002;

type KeyboardPointerProps = {
  player: FramePlayer;
  onClick: (frame: number, point: Point) => void;
  onDrawBox: (frame: number, box: Box) => void;
};

/** A crosshair that clicks and draws boxes without a mouse. It appears when it is first moved. */
export function KeyboardPointer({ player, onClick, onDrawBox }: KeyboardPointerProps) {
  const { size } = player.info;
  const center = { x: size.width / 2, y: size.height / 2 };
  const [point, setPoint] = useState<Point>();
  const [corner, setCorner] = useState<Point>();
  const movePointer = (direction: number, fraction: number) => {
    const step = Math.max(1, Math.round(fraction * Math.max(size.width, size.height)));
    const [dx = 0, dy = 0] =
      [
        [0, -1],
        [-1, 0],
        [0, 1],
        [1, 0],
      ][direction] ?? [];
    setPoint(({ x, y } = center) => ({
      x: clamp(x + dx * step, 0, size.width),
      y: clamp(y + dy * step, 0, size.height),
    }));
  };
  useCommands([
    {
      keys: [..."WASD"],
      description: "Move the crosshair",
      repeats: true,
      run: (direction) => movePointer(direction, COARSE_STEP),
    },
    {
      keys: [..."WASD"].map((key) => `Shift+${key}`),
      keyLabel: "Shift+WASD",
      description: "Move it finely",
      repeats: true,
      run: (direction) => movePointer(direction, FINE_STEP),
    },
    {
      keys: ["Enter"],
      description: "Click at the crosshair",
      run: () => (point ? onClick(player.pause(), point) : setPoint(center)),
    },
    {
      keys: ["B"],
      description: "Start or finish a box at the crosshair",
      run: () => {
        if (corner && point && corner !== point) {
          onDrawBox(player.pause(), createBox(corner, point));
        }
        setPoint(point ?? center);
        setCorner(corner ? undefined : (point ?? center));
      },
    },
  ]);
  return point ? (
    <>
      <i class="crosshair" style={toPosition(size, point)} />
      {corner && <BoxOverlay size={size} box={createBox(corner, point)} color="#fff" kind="drawn" />}
    </>
  ) : null;
}
