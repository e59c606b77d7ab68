#include "ldtk/draft/blanks.hpp"

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>

namespace tileloom::formats::ldtk {
namespace {

constexpr std::string_view blanks_text = R"({
"project": {
  "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3",
                 "doc": "https://ldtk.io/json", "schema": "https://ldtk.io/files/JSON_SCHEMA.json"},
  "iid": "", "jsonVersion": "1.5.3", "appBuildId": 0, "nextUid": 1, "identifierStyle": "Free",
  "toc": [], "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
  "defaultLevelWidth": 256, "defaultLevelHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0,
  "defaultGridSize": 16, "defaultEntityWidth": 16, "defaultEntityHeight": 16,
  "bgColor": "#303038", "defaultLevelBgColor": "#585864", "minifyJson": false,
  "externalLevels": false, "exportTiled": false, "simplifiedExport": false,
  "imageExportMode": "None", "exportLevelBg": true, "pngFilePattern": null, "backupOnSave": false,
  "backupLimit": 10, "backupRelPath": null, "levelNamePattern": "Level_%idx", "tutorialDesc": null,
  "customCommands": [], "flags": [], "defs": {}, "levels": [], "worlds": [], "dummyWorldIid": ""},
"world": {
  "identifier": "", "iid": "", "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
  "defaultLevelWidth": 256, "defaultLevelHeight": 256, "levels": []},
"level": {
  "identifier": "", "iid": "", "uid": 0, "worldX": 0, "worldY": 0, "worldDepth": 0, "pxWid": 1,
  "pxHei": 1, "__bgColor": "", "bgColor": null, "useAutoIdentifier": false, "bgRelPath": null,
  "bgPos": null, "bgPivotX": 0, "bgPivotY": 0, "__smartColor": "#A0A0A8", "__bgPos": null,
  "externalRelPath": null, "fieldInstances": [], "layerInstances": [], "__neighbours": []},
"layer": {
  "__identifier": "", "__type": "", "__cWid": 0, "__cHei": 0, "__gridSize": 16, "__opacity": 1,
  "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": null, "__tilesetRelPath": null,
  "iid": "", "levelId": 0, "layerDefUid": 0, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true,
  "optionalRules": [], "seed": 0, "overrideTilesetUid": null, "intGridCsv": [],
  "autoLayerTiles": [], "gridTiles": [], "entityInstances": []},
"entity": {
  "__identifier": "", "__grid": [], "__pivot": [], "__tags": [], "__tile": null,
  "__smartColor": "#5AA0E6", "iid": "", "width": 0, "height": 0, "defUid": 0, "px": [],
  "fieldInstances": []},
"field": {
  "__identifier": "", "__type": "", "__value": null, "__tile": null, "defUid": 0,
  "realEditorValues": []},
"layers": {
  "__type": "", "identifier": "", "type": "Tiles", "uid": 0, "doc": null, "uiColor": null,
  "gridSize": 16, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1,
  "hideInList": false, "hideFieldsWhenInactive": true, "canSelectWhenInactive": true,
  "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0,
  "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [], "excludedTags": [],
  "autoTilesKilledByOtherLayerUid": null, "uiFilterTags": [], "useAsyncRender": false,
  "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [],
  "autoSourceLayerDefUid": null, "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0,
  "biomeFieldUid": null},
"intGridValues": {"value": 1, "identifier": null, "color": "#FFFFFF", "tile": null, "groupUid": 0},
"autoRuleGroups": {
  "uid": 0, "name": "", "color": null, "icon": null, "active": true, "isOptional": false,
  "rules": [], "usesWizard": false, "requiredBiomeValues": [], "biomeRequirementMode": 0},
"rules": {
  "uid": 0, "active": true, "size": 1, "tileRectsIds": [], "alpha": 1, "chance": 1,
  "breakOnMatch": false, "pattern": [0], "flipX": false, "flipY": false, "xModulo": 1,
  "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0,
  "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
  "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0, "outOfBoundsValue": null,
  "invalidated": false, "perlinActive": false, "perlinSeed": 0, "perlinScale": 0.2,
  "perlinOctaves": 2},
"entities": {
  "identifier": "", "uid": 0, "tags": [], "exportToToc": false, "allowOutOfBounds": false,
  "doc": null, "width": 16, "height": 16, "resizableX": false, "resizableY": false,
  "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null,
  "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.1, "lineOpacity": 1, "hollow": false,
  "color": "#5AA0E6", "renderMode": "Rectangle", "showName": true, "tilesetId": null,
  "tileRenderMode": "Stretch", "tileRect": null, "uiTileRect": null, "nineSliceBorders": [],
  "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0, "pivotY": 0,
  "fieldDefs": []},
"fieldDefs": {
  "identifier": "", "doc": null, "__type": "", "uid": 0, "type": "F_Text", "isArray": false,
  "canBeNull": true, "arrayMinLength": null, "arrayMaxLength": null, "editorDisplayMode": "Hidden",
  "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
  "editorDisplayColor": null, "editorAlwaysShow": false, "editorShowInWorld": true,
  "editorCutLongValues": true, "editorTextSuffix": null, "editorTextPrefix": null,
  "useForSmartColor": false, "exportToToc": false, "searchable": false, "min": null, "max": null,
  "regex": null, "acceptFileTypes": null, "defaultOverride": null, "textLanguageMode": null,
  "symmetricalRef": false, "autoChainRef": false, "allowOutOfLevelRef": true, "allowedRefs": "Any",
  "allowedRefsEntityUid": null, "allowedRefTags": [], "tilesetUid": null},
"tilesets": {
  "__cWid": 0, "__cHei": 0, "identifier": "", "uid": 0, "relPath": null, "embedAtlas": null,
  "pxWid": 0, "pxHei": 0, "tileGridSize": 16, "spacing": 0, "padding": 0, "tags": [],
  "tagsSourceEnumUid": null, "enumTags": [], "customData": [], "savedSelections": [],
  "cachedPixelData": null},
"enums": {
  "identifier": "", "uid": 0, "values": [], "iconTilesetUid": null, "externalRelPath": null,
  "externalFileChecksum": null, "tags": []},
"values": {"id": "", "tileRect": null, "color": 0}
})";

}  // namespace

Blanks::Blanks() : kinds_(*json::parse(SourceText({}, std::string(blanks_text)))) {}

const json::Object& Blanks::blank(std::string_view kind) const {
    return *json::find(*kinds_.as<json::Object>(), kind)->as<json::Object>();
}

json::Object Blanks::make(std::string_view kind, json::Object members) const {
    json::Object object = blank(kind);
    assign(object, std::move(members));
    return object;
}

void Blanks::complete(std::string_view kind, json::Object& object) const {
    for (const json::Member& usual : blank(kind)) {
        const json::Value* own = json::find(object, usual.key);
        if (own == nullptr || own->is_null()) json::set(object, usual.key, usual.value);
    }
}

void Blanks::prune(std::string_view kind, json::Object& object) const {
    std::erase_if(object, [&](const json::Member& member) {
        return json::find(blank(kind), member.key) == nullptr;
    });
}

}  // namespace tileloom::formats::ldtk
