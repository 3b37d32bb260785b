const all = selector => [...document.querySelectorAll(selector)];
const [slider] = all("input"), [back, next] = all("button"), [pane] = all("main"), [svg] = all("svg");
const sections = all("section"), parts = all("[data-from]"), natural = svg.viewBox.baseVal;
// A board is shown whole if that leaves it legible. Otherwise the view follows the step.
const LEGIBLE = 0.7, CLOSE = 0.9, SMALLEST = 0.45, LARGEST = 2.6;
let now = 0, picked = -1;

function draw() {
  for (const part of parts) {
    const {from, to, since, until, only} = part.dataset;
    const isOver = picked >= 0 && (picked < +since || picked >= +until);
    const isOther = only !== undefined && picked !== +only;
    part.classList.toggle("off", now < +from || now > +to || isOver || isOther);
  }
  sections.forEach((section, i) => section.classList.toggle("off", i !== now));
  lines().forEach((line, i) => line.classList.toggle("picked", i === picked));
}

function lines() {
  return [...sections[now].querySelectorAll("p")];
}

function pick(index) {
  picked = sections[now].querySelector("[data-sign]") ? index : -1;
  draw();
}

function zoom(scale) {
  svg.style.width = `${natural.width * scale}px`;
  svg.style.height = `${natural.height * scale}px`;
}

function extent(least) {
  const inFocus = parts.filter(x => +x.dataset.focus >= least && !x.classList.contains("off"));
  const boxes = inFocus.map(x => x.getBoundingClientRect()).filter(box => box.width);
  const [left, top] = ["left", "top"].map(side => Math.min(...boxes.map(box => box[side])));
  const [right, bottom] = ["right", "bottom"].map(side => Math.max(...boxes.map(box => box[side])));
  return boxes.length ? new DOMRect(left, top, right - left, bottom - top) : null;
}

function follow() {
  const view = pane.getBoundingClientRect();
  const fit = (box, margin) => Math.min((view.width - margin) / box.width, (view.height - margin) / box.height);
  const whole = Math.min(fit(natural, 1), LARGEST);
  zoom(1);
  // The reasons are in view too, unless the board would get too small for that.
  // Where not even the step's cells fit beside the clue that it quotes, the clue comes first.
  const fits = (level, scale) => extent(level) && fit(extent(level), 24) >= scale;
  const least = fits(1, LEGIBLE) ? 1 : fits(2, SMALLEST) || !extent(3) ? 2 : 3, box = extent(least);
  const close = box ? Math.max(Math.min(fit(box, 24), CLOSE), SMALLEST) : 0;
  zoom(whole >= LEGIBLE ? whole : Math.max(whole, close));
  if (box) {
    const {x, y, width, height} = extent(least);
    pane.scrollBy(x + width / 2 - view.x - pane.clientWidth / 2, y + height / 2 - view.y - pane.clientHeight / 2);
  }
}

function show(wanted) {
  slider.value = wanted;
  now = +slider.value;
  pick(-1);
  follow();
  sections[now].closest("aside").scrollTop = 0;
  // A notebook's frame has no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${sections[now].dataset.name}`);
}

function showLinked() {
  show(Math.max(0, sections.findIndex(x => `#${x.dataset.name}` === location.hash)));
}

back.onclick = () => show(now - 1);
next.onclick = () => show(now + 1);
slider.oninput = () => show(slider.value);
onresize = follow;
onhashchange = showLinked;
for (const section of sections) {
  section.onmousemove = section.onclick = event => pick(lines().indexOf(event.target));
  section.onmouseleave = () => pick(-1);
}
onkeydown = event => {
  const step = {ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: slider.max}[event.key];
  const line = {ArrowUp: Math.max(picked - 1, -1), ArrowDown: picked + 1}[event.key];
  if ((step ?? line) === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (step !== undefined) return show(step);
  pick(line < lines().length ? line : -1);
  lines()[picked]?.scrollIntoView({block: "nearest"});
};
showLinked();
