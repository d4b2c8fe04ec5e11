import type { Box } from '../../model/fingerprint.js';
import { lettersAndDigits } from '../../model/plain-text.js';
import type { Survey } from '../../model/survey.js';
import type { Photo } from './photo.js';
import { MIN_VALUE_LENGTH, spellingsOf } from '../../secrets/masker.js';

/** A page may show only the beginning of a long value. */
const BEGINNING = 12;
const GREY = Buffer.from([0xb4, 0xba, 0xc4, 0xff]);

/** The texts that repeat a typed value, even where the page splits it, groups it or changes its case. */
function echoesIn({ texts }: Survey, typed: readonly string[]): Box[] {
  const pieces = texts.map(([text]) => lettersAndDigits(text));
  const whole = pieces.join('');
  const isEcho = new Uint8Array(whole.length);
  const values = [...new Set(typed.flatMap(spellingsOf).map(lettersAndDigits))].filter(
    ({ length }) => length >= MIN_VALUE_LENGTH,
  );
  for (const value of values.flatMap((each) => [each, each.slice(0, BEGINNING)])) {
    for (let at = whole.indexOf(value); at >= 0; at = whole.indexOf(value, at + 1))
      isEcho.fill(1, at, at + value.length);
  }
  let end = 0;
  return texts.flatMap(([text, box], index) => {
    const echoes = isEcho.subarray(end, (end += pieces[index]?.length ?? 0)).includes(1);
    return echoes || typed.some((value) => value.length >= MIN_VALUE_LENGTH && text.includes(value)) ? [box] : [];
  });
}

/** The photo as a PNG with typed text painted over. Undefined where its pixels do not fit the page's boxes. */
export async function maskPhoto({ png, before, after }: Photo, typed: readonly string[]): Promise<Buffer | undefined> {
  const boxes = [before, after].flatMap((survey) => [
    ...survey.filled,
    ...(typed.length > 0 ? [...survey.opaque, ...echoesIn(survey, typed)] : []),
  ]);
  if (boxes.length === 0) return png;
  const { PNG } = await import('pngjs');
  const image = PNG.sync.read(png, { checkCRC: false });
  if (image.width !== before.size[0] || image.height !== before.size[1]) return undefined;
  for (const [x, y, width, height] of boxes) {
    const [left, right] = [Math.max(0, x - 1), Math.min(image.width, x + width + 1)];
    for (let row = Math.max(0, y - 1); row < Math.min(image.height, y + height + 1); row++)
      image.data.fill(GREY, 4 * (row * image.width + left), 4 * (row * image.width + right));
  }
  return PNG.sync.write(image, { filterType: 0, deflateLevel: 4, deflateStrategy: 0 });
}
