import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PictureTargets } from '../../model/choice.js';
import { parseData, pictureUrl, servedUrl } from './embedded.js';
import { Mark } from './pictures.js';

/** In the picture's pixels. A finger misses a small control by about this much. */
const REACH = 8;

/** The smallest target under a point, or else the smallest that is near it. */
function targetAt({ targets }: PictureTargets, [x, y]: readonly [number, number]): number | undefined {
  const within = (reach: number): number | undefined =>
    targets
      .map(({ box }, index) => ({ box, index }))
      .filter(
        ({ box: [left, top, width, height] }) =>
          Math.max(left - x, x - left - width, top - y, y - top - height) <= reach,
      )
      .sort((a, b) => a.box[2] * a.box[3] - b.box[2] * b.box[3])[0]?.index;
  return within(0) ?? within(REACH);
}

interface PickerProps {
  readonly picture: string;
  readonly isBlocked: boolean;
  readonly onUse: (target: number) => void;
}

/** A click only selects. The list does the same for a keyboard. */
export function Picker({ picture, isBlocked, onUse }: PickerProps): JSX.Element | null {
  const [seen, setSeen] = useState<PictureTargets | null>(null);
  const [hovered, setHovered] = useState<number>();
  const [selected, setSelected] = useState<number>();
  useEffect(() => {
    const load = async (): Promise<void> =>
      setSeen(parseData(await (await fetch(servedUrl('targets', picture))).text()) as PictureTargets | null);
    void load().catch(() => undefined);
  }, [picture]);
  if (!seen) return null;
  const { size, targets } = seen;
  const under = ({ currentTarget, clientX, clientY }: MouseEvent): number | undefined => {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    return targetAt(seen, [((clientX - left) * size[0]) / width, ((clientY - top) * size[1]) / height]);
  };
  const [hoveredBox, selectedBox] = [hovered, selected].map((index = -1) => targets[index]?.box);
  return (
    <>
      <p class="muted">Click the right element on the picture.</p>
      <div class="picker" role="group" aria-label="The picture" tabIndex={0}>
        <svg
          role="img"
          aria-label="The page at this step"
          viewBox={`0 0 ${size.join(' ')}`}
          width={size[0]}
          height={size[1]}
          onMouseMove={(event) => setHovered(under(event))}
          onMouseLeave={() => setHovered(undefined)}
          onClick={(event) => setSelected(under(event))}
        >
          <image href={pictureUrl(picture) ?? servedUrl('file', picture)} width={size[0]} height={size[1]} />
          {hoveredBox && <Mark box={hoveredBox} name="hover" />}
          {selectedBox && <Mark box={selectedBox} name="mark" />}
        </svg>
      </div>
      <div class="buttons">
        <select
          aria-label="Element in the picture"
          value={selected ?? ''}
          onChange={({ currentTarget: { value } }) => setSelected(value ? Number(value) : undefined)}
        >
          <option value="">No element is selected</option>
          {targets.map(({ element, id, hasTwin }, index) => (
            <option value={index}>
              {element}
              {hasTwin && ` (${targets.slice(0, index + 1).filter((each) => each.id === id).length})`}
            </option>
          ))}
        </select>
        <button type="button" disabled={isBlocked || selected === undefined} onClick={() => onUse(selected ?? -1)}>
          Use this element
        </button>
      </div>
    </>
  );
}
