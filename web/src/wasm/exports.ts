// The C functions that the main module exports: web/CMakeLists.txt reads their names from here.
// A struct travels as a pointer to a copy, and a returned one through a first argument, `result`.
import type { HeapExports, Pointer } from './heap.js';

export type Status = number;

// prettier-ignore
export interface Exports extends HeapExports {
  spg_web_get_callbacks: () => Pointer;
  spg_color_parse: (text: Pointer, color: Pointer) => number;
  spg_color_mix: (from: number, to: number, fraction: number) => number;

  spg_stage_create: (desc: Pointer, stage: Pointer) => Status;
  spg_stage_error: (stage: Pointer) => Pointer;
  spg_stage_resize: (stage: Pointer, width: number, height: number) => Status;
  spg_stage_set_transform: (stage: Pointer, matrix: Pointer) => Status;
  spg_stage_set_duration: (stage: Pointer, duration: number) => Status;
  spg_stage_advance: (stage: Pointer, elapsed: number) => Status;
  spg_stage_idle_time: (stage: Pointer) => number;
  spg_stage_describe: (result: Pointer, stage: Pointer) => void;
  spg_stage_pick_near: (stage: Pointer, point: Pointer, radius: number, item: Pointer) => Status;
  spg_stage_pick_rect: (stage: Pointer, rect: Pointer, items: Pointer, capacity: number, count: Pointer) => Status;
  spg_target_get: (stage: Pointer, target: Pointer, property: number, value: Pointer) => Status;

  spg_scene_load: (stage: Pointer, host: Pointer, scene: Pointer, options: Pointer) => Status;
  spg_scene_add_image: (stage: Pointer, host: Pointer, name: Pointer, image: Pointer, result: Pointer) => Status;
  spg_scene_set_background: (stage: Pointer, host: Pointer, background: Pointer) => Status;
  spg_scene_add_layer: (stage: Pointer, host: Pointer, layer: Pointer, result: Pointer) => Status;
  spg_scene_add_items: (stage: Pointer, host: Pointer, layer: Pointer, values: Pointer, result: Pointer) => Status;
  spg_scene_set: (stage: Pointer, host: Pointer, target: Pointer, values: Pointer) => Status;
  spg_scene_update: (stage: Pointer, host: Pointer, layer: Pointer, change: Pointer, result: Pointer) => Status;
  spg_scene_read_cell: (stage: Pointer, items: Pointer, column: Pointer, cell: Pointer) => Status;
  spg_scene_animate: (stage: Pointer, host: Pointer, composition: Pointer, target: Pointer, track: Pointer, result: Pointer) => Status;
  spg_scene_compose: (stage: Pointer, host: Pointer, parent: Pointer, composition: Pointer, result: Pointer) => Status;

  spg_composition_suspend: (stage: Pointer, composition: Pointer, state: Pointer) => number;
  spg_composition_resume: (stage: Pointer, parent: Pointer, state: Pointer, result: Pointer) => Status;

  spg_image_find: (result: Pointer, stage: Pointer, name: Pointer) => void;
  spg_image_remove: (stage: Pointer, image: Pointer) => Status;
  spg_image_frame_name: (stage: Pointer, image: Pointer, index: number) => Pointer;
  spg_image_animation_name: (stage: Pointer, image: Pointer, index: number) => Pointer;
  spg_image_view_frame: (stage: Pointer, image: Pointer, index: number, view: Pointer) => Status;
  spg_image_sample: (stage: Pointer, image: Pointer, frame: number, samples: Pointer) => Status;

  spg_layer_find: (result: Pointer, stage: Pointer, name: Pointer) => void;
  spg_layer_at: (result: Pointer, stage: Pointer, index: number) => void;
  spg_layer_describe: (stage: Pointer, layer: Pointer, info: Pointer) => Status;
  spg_layer_move: (stage: Pointer, layer: Pointer, index: number) => Status;
  spg_layer_remove: (stage: Pointer, layer: Pointer) => Status;
  spg_layer_select: (stage: Pointer, layer: Pointer, query: Pointer, selected: Pointer) => Status;
  spg_layer_item: (stage: Pointer, layer: Pointer, index: number, item: Pointer) => Status;
  spg_layer_from_stage: (stage: Pointer, layer: Pointer, point: Pointer) => Status;
  spg_layer_to_stage: (stage: Pointer, layer: Pointer, point: Pointer) => Status;
  spg_items_get: (stage: Pointer, target: Pointer, skip: number, states: Pointer, capacity: number, count: Pointer) => Status;
  spg_items_remove: (stage: Pointer, target: Pointer) => Status;
  spg_target_bring_to_front: (stage: Pointer, target: Pointer) => Status;

  spg_track_cancel: (stage: Pointer, track: Pointer) => Status;
  spg_scene_set_track: (stage: Pointer, host: Pointer, track: Pointer, tree: Pointer) => Status;
  spg_track_stop: (stage: Pointer, track: Pointer) => Status;
  spg_track_listen: (stage: Pointer, track: Pointer, listener: Pointer) => Status;
  spg_composition_find: (result: Pointer, stage: Pointer, name: Pointer) => void;
  spg_composition_describe: (stage: Pointer, composition: Pointer, info: Pointer) => Status;
  spg_composition_play: (stage: Pointer, composition: Pointer) => Status;
  spg_composition_pause: (stage: Pointer, composition: Pointer) => Status;
  spg_composition_reverse: (stage: Pointer, composition: Pointer) => Status;
  spg_composition_seek: (stage: Pointer, composition: Pointer, time: number) => Status;
  spg_composition_set_speed: (stage: Pointer, composition: Pointer, speed: number) => Status;
  spg_composition_set_label: (stage: Pointer, composition: Pointer, label: Pointer) => Status;
  spg_composition_find_label: (stage: Pointer, composition: Pointer, name: Pointer, time: Pointer) => Status;
  spg_composition_cancel: (stage: Pointer, composition: Pointer) => Status;
  spg_composition_listen: (stage: Pointer, composition: Pointer, listener: Pointer) => Status;

  spg_cpu_create: (stage: Pointer, desc: Pointer, cpu: Pointer) => Status;
  spg_cpu_destroy: (cpu: Pointer) => void;
  spg_cpu_render: (cpu: Pointer, pixels: Pointer) => Status;
  spg_cpu_next_region: (cpu: Pointer, cursor: Pointer, region: Pointer) => number;
  spg_cpu_stats: (result: Pointer, cpu: Pointer) => void;
  spg_gl_create: (stage: Pointer, desc: Pointer, gl: Pointer) => Status;
  spg_gl_destroy: (gl: Pointer) => void;
  spg_gl_render: (gl: Pointer, target: Pointer) => Status;
  spg_gl_try_render: (gl: Pointer, target: Pointer, drawn: Pointer) => Status;
  spg_gl_stats: (result: Pointer, gl: Pointer) => void;
  spg_gl_is_software: (renderer: Pointer) => number;
}
