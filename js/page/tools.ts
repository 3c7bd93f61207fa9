// All the picking on the page. Each tool is told what the pointer does, and shows what it finds.
import type { Intersection, Vector3 } from 'three';
import type { Picker } from 'underpick/three';
import type { Marks } from './marks.js';

export interface Tool {
  readonly hint: string;
  /** A drag with the left button is the tool's, and does not orbit. */
  readonly drags: boolean;
  move(event: PointerEvent, pressed: boolean): void;
  release(event: PointerEvent, dragged: boolean): void;
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function nameOf({ object, instanceId }: Intersection): string {
  return (object.name || object.type) + (instanceId === undefined ? '' : ` #${instanceId}`);
}

function hover(picker: Picker, marks: Marks): Tool {
  const show = (event: PointerEvent) => {
    const hit = picker.pick(event, { radius: 4 });
    const face = typeof hit?.faceIndex === 'number' ? `, face ${hit.faceIndex}` : '';
    marks.showObjects(hit ? [hit] : []);
    marks.say(hit ? nameOf(hit) + face : 'Nothing');
  };
  return {
    hint: 'Point at something. Drag to orbit.',
    drags: false,
    move(event, pressed) {
      if (!pressed) show(event);
    },
    release: show,
  };
}

/** Gathers the points of a drag, and hands them over when it ends. */
function lassoTool(hint: string, marks: Marks, select: (lasso: PointerEvent[]) => void): Tool {
  let lasso: PointerEvent[] = [];
  return {
    hint: `${hint} Drag with the right button to orbit.`,
    drags: true,
    move(event, pressed) {
      if (pressed) lasso.push(event);
      else lasso = [];
      marks.showLasso(lasso);
    },
    release(event, dragged) {
      select(dragged ? [...lasso, event] : [event]);
      marks.showLasso((lasso = []));
    },
  };
}

function objects(picker: Picker, marks: Marks, through: () => boolean): Tool {
  return lassoTool('Draw around objects, or click one.', marks, (lasso) => {
    const hits =
      lasso.length > 1
        ? picker.selectObjects(lasso, { through: through() })
        : [picker.pick(lasso[0], { radius: 4 }) ?? []].flat();
    marks.showObjects(hits);
    marks.say(`${counted(hits.length, 'object')} selected`);
  });
}

function faces(picker: Picker, marks: Marks, through: () => boolean): Tool {
  return lassoTool('Draw around faces, or click one.', marks, (lasso) => {
    const hit = lasso.length > 1 ? null : picker.pick(lasso[0]);
    const found = hit?.face
      ? [{ ...hit, indices: Uint32Array.of(hit.faceIndex ?? 0) }]
      : picker.selectElements(lasso, 'faces', { through: through() });
    marks.showFaces(found);
    const count = found.reduce((sum, { indices }) => sum + indices.length, 0);
    marks.say(`${counted(count, 'face')} selected`);
  });
}

function tape(picker: Picker, marks: Marks): Tool {
  let fixed: Vector3[] = [];
  const follow = (event: PointerEvent, fix: boolean) => {
    const snap = picker.snap(event, { radius: 12, crease: 20 });
    if (fix && snap) fixed = [...(fixed.length < 2 ? fixed : []), snap.point];
    const ends = fixed.length < 2 && snap && !fix ? [...fixed, snap.point] : fixed;
    marks.showTape(ends, snap?.point);
    marks.say(snap ? `${snap.snap} of ${nameOf(snap)}` : 'Nothing');
  };
  return {
    hint: 'Click two places. They snap to corners, midpoints and edges.',
    drags: false,
    move(event, pressed) {
      if (!pressed) follow(event, false);
    },
    release(event, dragged) {
      follow(event, !dragged);
    },
  };
}

export const TOOLS = { hover, lasso: objects, faces, tape };
