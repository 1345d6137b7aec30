// The pictures of a problem's input: a replay for an escape, or still grids for a grid problem.

import type { JSX } from "preact";

import type { Drawings, GridDrawing } from "../engine/calls";
import { Replay } from "./Replay";

export function Pictures({ pictures }: { pictures: Drawings }): JSX.Element {
  if (pictures.grids.length === 0) return <Replay panels={pictures.panels} />;
  return (
    <div class="grids">
      {pictures.grids.map((grid) => (
        <GridView grid={grid} />
      ))}
    </div>
  );
}

function GridView({ grid }: { grid: GridDrawing }): JSX.Element {
  return (
    <figure class={grid.is_failed ? "failed" : ""}>
      {grid.heading && <figcaption>{grid.heading}</figcaption>}
      {/* The engine has escaped all the text in this markup. */}
      <div class="grid-picture" dangerouslySetInnerHTML={{ __html: grid.svg }} />
      {grid.caption && <p class="faint small">{grid.caption}</p>}
    </figure>
  );
}
