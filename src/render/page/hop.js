
// While a mover glides straight to where a jump lands, its sprite swells and bows out along the arc.
document.addEventListener("transitionrun", ({ target, propertyName }) => {
  if (!(target instanceof SVGElement) || propertyName !== "translate") return;
  const latest = target.parentElement?.querySelector(":scope > .latest > .shown:not(:has(+ .shown))");
  const bow = latest?.getAttribute("data-bow");
  if (!bow) return;
  target.firstElementChild?.animate(
    { translate: ["0 0", bow, "0 0"], scale: [1, 1.5, 1], easing: ["ease-out", "ease-in"] },
    parseFloat(target.style.getPropertyValue("--lasts")),
  );
});
