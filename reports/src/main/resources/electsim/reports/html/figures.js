"use strict";

/** Gives the links under a page's charts the files that they save. The page holds only the SVG. */
function linkFigures(root) {
  const DENSITY = 3;
  for (const figure of root.querySelectorAll(".gallery figure")) {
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
}

linkFigures(document);
