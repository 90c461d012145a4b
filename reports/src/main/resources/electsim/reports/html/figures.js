"use strict";

/** Gives each chart's links the files that they save. The page holds only the SVG. */
for (const figure of document.querySelectorAll(".gallery figure")) {
  const DENSITY = 3;
  // The picture on show may be the layout for phones.
  const image = Object.assign(new Image(), { src: figure.querySelector("img").src });
  figure.querySelector("[download$='.svg']").href = image.src;
  figure.querySelector("[download$='.png']").addEventListener("click", (event) => {
    const size = { width: DENSITY * image.naturalWidth, height: DENSITY * image.naturalHeight };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    event.currentTarget.href = canvas.toDataURL();
  });
}
