"use strict";
// All text comes from the page's own escaped templates. Nothing here turns text into markup.

const SPEED = 4;
const dialog = document.querySelector("dialog");
const holder = document.getElementById("replay");
const links = [...document.querySelectorAll(".trials a")];
let player = null;

function clockFace(t) {
  const tenths = Math.floor(t / 100);
  return `${Math.floor(tenths / 600)}:${String(Math.floor(tenths / 10) % 60).padStart(2, "0")}.${tenths % 10}`;
}

function within(at, list) {
  return Math.max(0, Math.min(at, list.length - 1));
}

class Player {
  constructor(root) {
    this.screen = root.querySelector(".screen");
    this.slider = root.querySelector("input[type=range]");
    this.button = root.querySelector(".play");
    this.clock = root.querySelector(".clock output");
    this.steps = [...root.querySelectorAll(".steps > li")];
    this.frames = JSON.parse(this.screen.dataset.frames);
    this.end = Number(this.slider.max);
    this.frame = this.step = -1;
    this.timer = null;
    this.slider.addEventListener("input", () => {
      this.pause();
      this.show(Number(this.slider.value));
    });
    this.button.addEventListener("click", () => (this.timer === null ? this.play() : this.pause()));
    this.steps.forEach((step, at) => step.addEventListener("click", () => this.toStep(at)));
    this.toStep(this.steps.length - 1);
  }

  show(t, step = this.steps.findLastIndex((one) => Number(one.dataset.t) <= t)) {
    const frame = within(this.frames.findLastIndex(([taken]) => taken <= t), this.frames);
    this.slider.value = this.t = t;
    this.clock.textContent = `${clockFace(t)} of ${clockFace(this.end)}`;
    if (this.frames.length) {
      const [taken, id] = this.frames[frame];
      if (frame !== this.frame) this.screen.replaceChildren(document.getElementById(id).content.cloneNode(true));
      this.clock.textContent += ` · screenshot ${frame + 1} of ${this.frames.length}, taken at ${clockFace(taken)}`;
    }
    if (step !== this.step) {
      this.steps[this.step]?.removeAttribute("aria-current");
      this.steps[step]?.setAttribute("aria-current", "step");
      this.reveal(this.steps[step]);
    }
    [this.frame, this.step] = [frame, step];
  }

  // scrollIntoView would move the whole dialog too, and on a narrow screen take the picture out of sight.
  reveal(step) {
    if (!step) return;
    const list = step.parentElement;
    const least = step.offsetTop + step.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), step.offsetTop);
  }

  // A step is shown with its result, unless the next picture may already hold a later action's.
  toStep(wanted) {
    const at = within(wanted, this.steps);
    const end = Number(this.steps[at].dataset.end);
    const next = this.steps.slice(at + 1).find((one) => one.matches(".entry, :has(.landed b)"));
    const [taken] = this.frames.find(([t]) => t >= end) ?? [end];
    this.pause();
    this.show(next && taken >= Number(next.dataset.t) ? end : taken, at);
  }

  toFrame(wanted) {
    this.pause();
    if (this.frames.length) this.show(this.frames[within(wanted, this.frames)][0]);
  }

  play() {
    const from = this.t >= this.end ? 0 : this.t;
    const since = performance.now();
    this.button.textContent = "Pause";
    this.show(from);
    this.timer = setInterval(() => {
      this.show(Math.min(Math.round(from + SPEED * (performance.now() - since)), this.end));
      if (this.t >= this.end) this.pause();
    }, 50);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.button.textContent = "Play";
  }
}

function neighbour(way) {
  const shown = links.filter((link) => !link.closest("tr").hidden || link.hash === location.hash);
  return shown[shown.findIndex((link) => link.hash === location.hash) + way];
}

function follow() {
  const template = document.getElementById(`replay-${location.hash.match(/^#trial-(\d+)$/)?.[1]}`);
  player?.pause();
  if (!template) {
    dialog.close();
    return;
  }
  holder.replaceChildren(template.content.cloneNode(true));
  document.getElementById("previous").disabled = !neighbour(-1);
  document.getElementById("next").disabled = !neighbour(1);
  if (!dialog.open) dialog.showModal();
  player = new Player(holder);
  player.button.focus({ preventScroll: true });
}

function filter() {
  const wanted = document.getElementById("search").value.toLowerCase().split(/\s+/);
  const outcome = document.getElementById("outcome").value;
  let shown = 0;
  for (const link of links) {
    const row = link.closest("tr");
    const text = [...row.cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
    row.hidden = !(wanted.every((word) => text.includes(word)) && [link.dataset.outcome, ""].includes(outcome));
    shown += !row.hidden;
  }
  document.getElementById("shown").textContent = `${shown} of ${links.length}`;
}

const KEYS = {
  ArrowUp: () => player.toStep(player.step - 1),
  ArrowDown: () => player.toStep(player.step + 1),
  ArrowLeft: () => player.toFrame(player.frame - 1),
  ArrowRight: () => player.toFrame(player.frame + 1),
};
document.addEventListener("keydown", (event) => {
  if (dialog.open && event.key in KEYS && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
dialog.addEventListener("close", () => {
  if (dialog.open) return; // The event comes late, and another trial may have been opened since.
  player?.pause();
  // An empty fragment would scroll the page to its top.
  if (location.hash.startsWith("#trial-")) location.hash = "#-";
});
document.getElementById("previous").addEventListener("click", () => neighbour(-1).click());
document.getElementById("next").addEventListener("click", () => neighbour(1).click());
document.getElementById("close").addEventListener("click", () => dialog.close());
document.querySelector(".filters").addEventListener("input", filter);
window.addEventListener("hashchange", follow);
filter();
follow();
